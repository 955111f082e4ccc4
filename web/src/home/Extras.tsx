import { useState } from "preact/hooks";
import { request } from "../api/http";
import { openTable } from "../api/tables";
import type { RulesPage } from "../api/types";
import { useAction } from "../api/useAction";
import { reviewPath } from "../coach/paths";
import { describe, type Message, t } from "../i18n";
import { Link, navigate } from "../router";
import { settings } from "../settings";
import { Problem } from "../ui/controls";
import { Dialog } from "../ui/Dialog";
import { Icon } from "../ui/Icon";
import { chosenRules, suggestedRules } from "./choice";

/** Enough for the server to see that a file is past its limit, without sending it all. */
const MOST_BYTES_SENT = 2_200_000;

export function Learn({ presets, isOffered }: { presets: RulesPage[]; isOffered?: boolean }) {
  const { run, problem, isBusy } = useAction();
  const learn = async () => {
    const chosen = chosenRules(presets);
    if (!chosen) return;
    const seats = ["me", ...Array<string>(chosen.players - 1).fill("casual")];
    const name = settings.value.name.trim() || t("home.default_name");
    navigate(`/table/${await openTable(chosen.rules.source, name, seats, { guided: true })}`);
  };
  return (
    <>
      <button
        type="button"
        class={isOffered ? "button learn offered" : "button learn"}
        disabled={isBusy}
        onClick={() => run(learn)}
      >
        <Icon name="bulb" />
        <span>
          {t("home.learn")} {isOffered && <small>{t("home.learn_help")}</small>}
        </span>
      </button>
      <Problem reason={problem} />
    </>
  );
}

/** The ways to play that are not the three main ones. */
export function Extras({ presets, withLearn }: { presets: RulesPage[]; withLearn: boolean }) {
  const { run, problem } = useAction();
  const [guessed, setGuessed] = useState<{ id: string; notes: Message[] } | null>(null);
  const daily = presets.find(({ id }) => id === settings.value.rules)?.id ?? suggestedRules();
  const upload = async (input: HTMLInputElement) => {
    const body = input.files?.[0]?.slice(0, MOST_BYTES_SENT);
    if (!body) return;
    await run(async () => {
      const stored = await request<{ id: string; notes: Message[] }>("/reviews", { body });
      if (stored.notes.length) setGuessed(stored);
      else navigate(reviewPath(stored.id));
    });
    input.value = ""; // so that the same file, once mended, can be picked again
  };
  return (
    <div class="buttons extras">
      <Link to={`/daily/${daily}`} class="button">
        <Icon name="calendar" />
        {t("contest.kinds.daily")}
      </Link>
      {withLearn && <Learn presets={presets} />}
      <label class="button upload">
        <Icon name="upload" />
        {t("review.upload")}
        <input type="file" class="covering" onChange={(event) => upload(event.currentTarget)} />
      </label>
      <Problem reason={problem} />
      {guessed && (
        <Dialog
          title={t("review.upload")}
          action={t("table.understood")}
          onClose={() => navigate(reviewPath(guessed.id))}
        >
          {guessed.notes.map((note) => (
            <p key={describe(note)}>{describe(note)}</p>
          ))}
        </Dialog>
      )}
    </div>
  );
}
