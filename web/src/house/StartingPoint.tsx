import { backend } from "../backend";
import { language, t } from "../i18n";
import { navigate } from "../router";
import { usePresets } from "../rules/usePresets";
import { Icon, PageBar, PageTitle, Problem, Upload, useAction } from "../ui";
import type { Draft } from "./draft";
import { checkRules, newDraft, saveDraft, untouched } from "./saved";

const MOST_BYTES_SENT = 100_000;

export function StartingPoint() {
  const presets = usePresets();
  const { run, problem } = useAction();
  const edit = ({ key }: Draft) => navigate(`/house/${key}`, { replace: true });
  const startFrom = async (id: string) => {
    const checked = await checkRules(id);
    const draft = newDraft({ ...checked, rules: { ...checked.rules, name: "", summary: "" } });
    untouched.value = { draft, preset: id };
    edit(draft);
  };

  return (
    <main class="page house">
      <PageBar />
      <div class="sheet paper stack">
        <PageTitle text={t("house.make")} />
        <p>{t("house.start_from")}</p>
        <Problem reason={presets.problem} retry={presets.reload} />
        {presets.value?.map(({ id, name, summary }) => (
          <button
            key={id}
            type="button"
            class="starting-point"
            onClick={() => run(() => startFrom(id))}
          >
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
          send={(body) => backend.uploadRules({ body, lang: language() })}
          onRead={(checked) => edit(saveDraft(checked))}
        />
        <Problem reason={problem} />
      </div>
    </main>
  );
}
