import { useState } from "preact/hooks";
import { reasonOf, request } from "../api/http";
import type { RulesPage } from "../api/types";
import { useLoaded } from "../api/useLoaded";
import { language, type Message, t } from "../i18n";
import { navigate } from "../router";
import { PageTitle, Problem } from "../ui/controls";
import { Icon } from "../ui/Icon";
import { PageBar } from "../ui/PageBar";
import { Upload } from "../ui/Upload";
import { type Checked, checkFile, checkRules, shelve } from "./shelf";

const MOST_BYTES_SENT = 100_000;

export function StartingPoint() {
  const presets = useLoaded(language(), () => request<RulesPage[]>(`/rules?lang=${language()}`));
  const [problem, setProblem] = useState<Message | null>(null);
  const edit = (checked: Checked) => navigate(`/house/${shelve(checked).key}`, { replace: true });
  const fail = (error: unknown) => setProblem(reasonOf(error));

  const startFrom = (id: string) =>
    checkRules(id).then((checked) => {
      edit({ ...checked, rules: { ...checked.rules, name: "", summary: "" } });
    }, fail);

  return (
    <main class="page house">
      <PageBar />
      <div class="sheet paper stack">
        <PageTitle text={t("house.make")} />
        <p>{t("house.start_from")}</p>
        <Problem reason={presets.problem} retry={presets.reload} />
        {presets.value?.map(({ id, name, summary }) => (
          <button key={id} type="button" class="starting-point" onClick={() => startFrom(id)}>
            <span>
              <strong>{name}</strong>
              <small class="muted">{summary}</small>
            </span>
            <Icon name="next" />
          </button>
        ))}
        <Upload
          label={t("house.upload")}
          mostBytes={MOST_BYTES_SENT}
          send={checkFile}
          onRead={edit}
        />
        <Problem reason={problem} />
      </div>
    </main>
  );
}
