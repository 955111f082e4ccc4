import { useState } from "preact/hooks";
import { reasonOf, request } from "../api/http";
import type { RulesPage } from "../api/types";
import { useLoaded } from "../api/useLoaded";
import { describe, language, type Message, t } from "../i18n";
import { navigate } from "../router";
import { PageTitle, Problem } from "../ui/controls";
import { Dialog } from "../ui/Dialog";
import { Icon } from "../ui/Icon";
import { PageBar } from "../ui/PageBar";
import { type Checked, checkFile, checkRules, shelve } from "./shelf";

/** Enough for the server to see that a file is past its limit, without sending it all. */
const MOST_BYTES_SENT = 100_000;

export function StartingPoint() {
  const presets = useLoaded(language(), () => request<RulesPage[]>(`/rules?lang=${language()}`));
  const [problem, setProblem] = useState<Message | null>(null);
  const [guessed, setGuessed] = useState<Checked | null>(null);
  const edit = (checked: Checked) => navigate(`/house/${shelve(checked).key}`, { replace: true });
  const fail = (error: unknown) => setProblem(reasonOf(error));

  const startFrom = (id: string) =>
    checkRules(id).then((checked) => {
      edit({ ...checked, rules: { ...checked.rules, name: "", summary: "" } });
    }, fail);
  const upload = (input: HTMLInputElement) => {
    const file = input.files?.[0];
    if (!file) return;
    checkFile(file.slice(0, MOST_BYTES_SENT))
      .then((checked) => (checked.notes.length ? setGuessed(checked) : edit(checked)), fail)
      .finally(() => {
        input.value = ""; // so that the same file, once mended, can be picked again
      });
  };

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
        <label class="button upload">
          <Icon name="upload" />
          {t("house.upload")}
          <input type="file" class="covering" onChange={(event) => upload(event.currentTarget)} />
        </label>
        <Problem reason={problem} />
      </div>
      {guessed && (
        <Dialog
          title={guessed.page.name}
          action={t("table.understood")}
          onClose={() => edit(guessed)}
        >
          {guessed.notes.map((note) => (
            <p key={describe(note)}>{describe(note)}</p>
          ))}
        </Dialog>
      )}
    </main>
  );
}
