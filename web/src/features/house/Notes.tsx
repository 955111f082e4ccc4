// Notes point out what the rules allow but probably do not mean. They never stop a game.
import "./notes.css";
import type { Message } from "../../backend";
import { describe, t } from "../../shared/i18n";
import { SavedStore } from "../../shared/store";
import { Button, Link, useLoaded } from "../../shared/ui";
import { checkRules } from "./saved";

const MOST_REMEMBERED = 200;

const answered = new SavedStore<{ meant: string[] }>("barbu.rule-notes", { meant: [] });

/** Identifies a note. It comes back if its subject changes, but not if the contract is renamed. */
const markOf = (rulesKey: string, { code, params }: Message) =>
  JSON.stringify([rulesKey, code, { ...params, contract: undefined }]);

function textOf(note: Message): string {
  const { players } = note.params;
  const isForCount = note.code.startsWith("doubt.") && players;
  return describe(note) + (isForCount ? ` (${t("house.with_players", { players })})` : "");
}

interface NotesProps {
  notes?: Message[];
  /** With the key of saved rules, their owner can answer that a thing is meant. */
  rulesKey?: string;
  withLink?: boolean;
}

export function Notes({ notes = [], rulesKey, withLink }: NotesProps) {
  const { meant } = answered.value;
  const open = notes.filter((note) => !rulesKey || !meant.includes(markOf(rulesKey, note)));
  if (!open.length) return null;
  const accept = (key: string) => {
    const marks = open.map((note) => markOf(key, note));
    answered.patch({ meant: [...meant, ...marks].slice(-MOST_REMEMBERED) });
  };
  return (
    <div class="stack rule-notes" role="note" aria-label={t("doubt.title")}>
      <strong>{t("doubt.title")}</strong>
      {[...new Set(open.map(textOf))].map((text) => (
        <p key={text}>{text}</p>
      ))}
      {rulesKey && (
        <div class="buttons">
          {withLink && (
            <Link to={`/house/${rulesKey}`} class="button">
              {t("doubt.change")}
            </Link>
          )}
          <Button onClick={() => accept(rulesKey)}>{t("doubt.meant")}</Button>
        </div>
      )}
    </div>
  );
}

let latest: { about: string; notes: Message[] } | undefined;

/** Shows the notes on the rules with which a game is about to start. Presets have none. */
export function NotesBeforeGame({ id, source }: { id: string; source: unknown }) {
  const isHouse = typeof source === "object";
  const about = isHouse ? JSON.stringify(source) : "";
  const known = latest?.about === about ? latest.notes : undefined;
  const loaded = useLoaded(about, async () => {
    if (!isHouse || known) return known;
    const { notes } = await checkRules(source);
    latest = { about, notes };
    return notes;
  });
  return <Notes notes={known ?? loaded.value} rulesKey={id} withLink />;
}
