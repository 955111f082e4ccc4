import { useState } from "preact/hooks";
import { inLanguage, language, t } from "../../../shared/i18n";
import { settings } from "../../../shared/settings";
import { Button, Problem, useAction, useLoaded } from "../../../shared/ui";
import { loadGallery } from "../../house/gallery";
import { checkRules, saveDraft } from "../../house/saved";

/** Offers the gallery's games. One that is picked joins the player's own, and is chosen. */
export function MoreGames() {
  const [isOpen, setOpen] = useState(false);
  return isOpen ? (
    <Gallery onPicked={() => setOpen(false)} />
  ) : (
    <Button icon="plus" class="own-rules" onClick={() => setOpen(true)}>
      {t("home.more_games")}
    </Button>
  );
}

function Gallery({ onPicked }: { onPicked(): void }) {
  const gallery = useLoaded("gallery", loadGallery, language());
  const { run, problem, isBusy } = useAction();
  const pick = async (example: unknown) => {
    settings.patch({ rules: (await saveDraft(await checkRules(example))).key });
    onPicked();
  };
  return (
    <>
      <Problem reason={gallery.problem ?? problem} />
      {gallery.value?.map(([id, example]) => (
        <button
          key={id}
          type="button"
          class="rule-option from-gallery"
          disabled={isBusy}
          onClick={() => run(() => pick(example))}
        >
          <strong>{inLanguage(example.name)}</strong>{" "}
          <small class="block muted">{inLanguage(example.summary)}</small>
        </button>
      ))}
    </>
  );
}
