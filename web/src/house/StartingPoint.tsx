import { backend, type CheckedRules } from "../backend";
import { language, t } from "../i18n";
import { navigate } from "../router";
import { usePresets } from "../rules/usePresets";
import { Icon, PageBar, PageTitle, Problem, Upload, useAction } from "../ui";
import { checkRules, saveDraft } from "./saved";

const MOST_BYTES_SENT = 100_000;

export function StartingPoint() {
  const presets = usePresets();
  const { run, problem } = useAction();
  const edit = (checked: CheckedRules) =>
    navigate(`/house/${saveDraft(checked).key}`, { replace: true });
  const startFrom = async (id: string) => {
    const checked = await checkRules(id);
    edit({ ...checked, rules: { ...checked.rules, name: "", summary: "" } });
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
          onRead={edit}
        />
        <Problem reason={problem} />
      </div>
    </main>
  );
}
