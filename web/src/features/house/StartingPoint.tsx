import { backend, checkVersionAndThrow } from "../../backend";
import { inLanguage, language, type Text, t } from "../../shared/i18n";
import { navigate } from "../../shared/router";
import { Icon, Problem, SheetPage, Upload, useAction, useLoaded } from "../../shared/ui";
import { usePresets } from "../rules/usePresets";
import type { Draft } from "./draft";
import { checkRules, newDraft, saveDraft, untouched } from "./saved";

const MOST_BYTES_SENT = 100_000;

/** The content of a file of examples/rules. */
interface Example {
  name: Text;
  summary: Text;
}

const loadGallery = async (): Promise<Example[]> =>
  (await import("../../../generated/gallery.json").catch(checkVersionAndThrow)).default;

const byName = (one: Example, other: Example) =>
  inLanguage(one.name).localeCompare(inLanguage(other.name), language());

export function StartingPoint() {
  const presets = usePresets();
  const gallery = useLoaded("gallery", loadGallery);
  // The gallery waits for the presets, which would otherwise push it away from under a finger.
  const examples = presets.value || presets.problem ? gallery.value : undefined;
  const edit = ({ key }: Draft) => navigate(`/house/${key}`, { replace: true });
  const open = (draft: Draft, preset?: string) => {
    untouched.value = { draft, preset };
    edit(draft);
  };
  const openPreset = async (id: string) =>
    open({ ...newDraft(await checkRules(id)), name: "", summary: "" }, id);

  return (
    <SheetPage kind="house" title={t("house.make")}>
      <p>{t("house.start_from")}</p>
      <Problem reason={presets.problem} retry={presets.reload} />
      {presets.value?.map((preset) => (
        <Offer key={preset.id} game={preset} open={() => openPreset(preset.id)} />
      ))}
      <Upload
        label={t("house.upload")}
        mostBytes={MOST_BYTES_SENT}
        send={backend.uploadRules}
        onRead={(checked) => saveDraft(checked).then(edit)}
      />
      <h2 class="gallery-title">{t("house.gallery")}</h2>
      {/* A browser remembers a module that failed to load, until the page is loaded again. */}
      <Problem reason={gallery.problem} retry={() => location.reload()} />
      {examples?.toSorted(byName).map((example) => (
        <Offer
          key={inLanguage(example.name)}
          game={example}
          open={async () => open(newDraft(await checkRules(example)))}
        />
      ))}
    </SheetPage>
  );
}

function Offer({ game, open }: { game: Example; open(): Promise<void> }) {
  const { run, problem, isBusy } = useAction();
  return (
    <>
      <button
        type="button"
        class="row spread starting-point"
        aria-busy={isBusy}
        onClick={() => run(open)}
      >
        <span>
          <strong>{inLanguage(game.name)}</strong>
          <small class="block muted">{inLanguage(game.summary)}</small>
        </span>
        <Icon name="next" />
      </button>
      <Problem reason={problem} />
    </>
  );
}
