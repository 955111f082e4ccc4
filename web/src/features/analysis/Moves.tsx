import type { AnalysedPosition } from "../../backend";
import { CardName } from "../../shared/cards/Card";
import { isCard } from "../../shared/cards/notation";
import { form, t } from "../../shared/i18n";
import { Button } from "../../shared/ui";
import type { Study } from "../coach/study";
import { costAmount, type Naming } from "../coach/words";
import type { Price } from "./coaching";
import { callName } from "./Entry";
import { fork, onLine } from "./lines";

const MOVES_NAMED = 3;

interface MovesProps {
  study: Study;
  position: AnalysedPosition;
  naming: Naming;
  prices: (Price | undefined)[];
  onChange(study: Study): void;
}

/** Lists the line's moves, a trick to a group, with the price of each of the reader's choices. */
export function Moves({ study, position, naming, prices, onChange }: MovesProps) {
  const { moves } = position;
  const firstCard = moves.findIndex(({ phase }) => phase === "tricks");
  const groups: number[][] = [];
  for (const [at, { phase }] of moves.entries()) {
    const isFollowing = phase === "tricks" && (at - firstCard) % naming.players.length > 0;
    groups.push([...((isFollowing && groups.pop()) || []), at]);
  }
  const entry = (at: number) => {
    const { move = "", seat = 0, phase } = moves[at] ?? {};
    const price = prices[at];
    return (
      <button
        key={at}
        type="button"
        class={seat === study.seat ? "mine" : undefined}
        title={`${at + 1}. ${naming.players[seat]?.name}`}
        aria-current={at === position.at || undefined}
        onClick={() => onChange({ ...study, at })}
      >
        <span class="unseen">
          {naming.players[seat]?.name} {isCard(move) && form("suit", move.charAt(1))}{" "}
        </span>
        {isCard(move) ? (
          <CardName card={move} />
        ) : (
          callName(move, { ...naming, isDoubling: phase === "doubling" })
        )}
        {phase === "doubling" && seat !== study.seat && (
          <small class="muted" aria-hidden="true">
            {naming.players[seat]?.name}
          </small>
        )}
        {price && (
          <small class={price.isMistake ? "mistake" : price.cost ? "bad" : "good"}>
            {price.cost ? costAmount(price.cost) : "✓"}
          </small>
        )}
      </button>
    );
  };
  const other = (line: string[]) => {
    const at = fork(line, study.moves);
    const named = line.slice(at, at + MOVES_NAMED).map((move) => callName(move, naming));
    return (
      <Button key={line.join()} onClick={() => onChange(onLine(study, line, at))}>
        {t("analysis.line", { number: at + 1, moves: `${named.join(", ")}…` })}
      </Button>
    );
  };
  return (
    <section class="sheet paper stack" aria-label={t("analysis.moves")}>
      <ol class="line-of-moves">
        {groups.map((group) => (
          <li key={group[0]}>{group.map(entry)}</li>
        ))}
      </ol>
      {study.lines.length > 0 && (
        <fieldset>
          <legend class="label">{t("analysis.other_lines")}</legend>
          <div class="buttons">{study.lines.map(other)}</div>
        </fieldset>
      )}
    </section>
  );
}
