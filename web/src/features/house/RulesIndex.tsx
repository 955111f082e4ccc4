// Every set of rules on one page: each can be read, or be the start of one's own.
import { backend, Refusal, said } from "../../backend";
import { inLanguage, language, type Text, t } from "../../shared/i18n";
import { navigate } from "../../shared/router";
import {
  IconButton,
  Link,
  Problem,
  SheetPage,
  Upload,
  useAction,
  useLoaded,
} from "../../shared/ui";
import { usePresets } from "../rules/usePresets";
import type { Draft } from "./draft";
import { loadGallery } from "./gallery";
import { OfferedRules } from "./SharedRules";
import { checkRules, newDraft, saveDraft, savedRules, untouched } from "./saved";

const MOST_BYTES_SENT = 100_000;

const edit = ({ key }: Draft) => navigate(`/house/${key}`);

function copy(draft: Draft, preset?: string): void {
  untouched.value = { draft, preset };
  edit(draft);
}

export function RulesIndex() {
  const presets = usePresets();
  const gallery = useLoaded("gallery", loadGallery, language());
  // The gallery waits for the presets, which would otherwise push it away from under a finger.
  const examples = presets.value || presets.problem ? gallery.value : undefined;
  const { drafts } = savedRules.value;
  return (
    <SheetPage kind="house" title={t("home.rules")}>
      <p>{t("house.start_from")}</p>
      <Problem reason={presets.problem} retry={presets.reload} />
      {presets.value?.map((preset) => (
        <Game
          key={preset.id}
          game={preset}
          to={`/rules/${preset.id}`}
          change={async () =>
            copy({ ...newDraft(await checkRules(preset.id)), name: "", summary: "" }, preset.id)
          }
        />
      ))}
      <h2 class="gallery-title">{t("house.make")}</h2>
      {drafts.map((draft) => (
        <Game key={draft.key} game={draft} to={`/house/${draft.key}`} />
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
      {examples?.map(([id, example]) => (
        <Game
          key={id}
          game={example}
          to={`/rules/gallery/${id}`}
          change={async () => copy(newDraft(await checkRules(example)))}
        />
      ))}
    </SheetPage>
  );
}

export function GalleryRules({ id }: { id: string }) {
  const read = async () => {
    const [, example] = (await loadGallery()).find(([each]) => each === id) ?? [];
    if (!example) throw new Refusal(404, said("house.not_in_gallery"));
    return example;
  };
  return <OfferedRules id={id} read={read} />;
}

interface GameProps {
  game: { name?: Text; summary?: Text };
  to: string;
  change?(): Promise<void>;
}

function Game({ game, to, change }: GameProps) {
  const { run, problem, isBusy } = useAction();
  const name = inLanguage(game.name).trim() || t("page.unnamed");
  return (
    <>
      <div class="row listed-rules" aria-busy={isBusy}>
        <Link to={to}>
          <strong>{name}</strong> <small class="block muted">{inLanguage(game.summary)}</small>
        </Link>
        {change && (
          <IconButton
            icon="pen"
            data-action="change"
            label={t("house.start_with", { name })}
            onClick={() => run(change)}
          />
        )}
      </div>
      <Problem reason={problem} />
    </>
  );
}
