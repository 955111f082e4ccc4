import "./choices.css";
import { useEffect, useRef, useState } from "preact/hooks";
import type { Advice, RulesPage, StartedTable } from "../backend";
import { doubledSeats, parseMove } from "../cards/notation";
import { Suit } from "../cards/Suit";
import { Badge } from "../coach/Options";
import { capitalised, form, signed, t } from "../i18n";
import { contractOf } from "../rules/words";
import { nameOf } from "../scores/words";
import { Button, Switch } from "../ui";
import { offerFocus } from "./input";

const MOST_PRICES_SHOWN = 2;

interface ChoicesProps {
  table: StartedTable;
  page: RulesPage;
  advice?: Advice;
  onPlay(move: string): void;
}

/** A call to make before play, with the hand still in sight below. */
export function Choices(props: ChoicesProps) {
  const { table, page, onPlay } = props;
  const { phase } = table.deal;
  const box = useRef<HTMLFieldSetElement>(null);
  useEffect(() => offerFocus(box.current?.querySelector<HTMLElement>(":enabled")), []);

  const face = (value: string) => {
    if (phase === "contract") return <ContractFace table={table} page={page} id={value} />;
    const isRank = phase === "rank";
    return (
      <>
        <span aria-hidden="true">{isRank ? form("letter", value) : <Suit suit={value} />}</span>
        <span class="unseen">{form(isRank ? "rank" : "suit", value)}</span>
      </>
    );
  };
  return (
    <fieldset ref={box} class={`choices choices-${phase}`} aria-label={t(`prompt.yours.${phase}`)}>
      {phase === "doubling" ? (
        <Doubling {...props} />
      ) : (
        table.legal_moves.map((move) => (
          <button
            key={move}
            type="button"
            class="choice paper"
            data-move={move}
            onClick={() => onPlay(move)}
          >
            {face(parseMove(move).value)}
            <Badge advice={props.advice} move={move} />
          </button>
        ))
      )}
    </fieldset>
  );
}

function ContractFace({ table, page, id }: { table: StartedTable; page: RulesPage; id: string }) {
  const contract = contractOf(page, id);
  if (!contract) return <>{id}</>;
  const left = table.deal.unused[table.deal.declarer]?.filter((slot) => slot === id).length ?? 1;
  const isLong = contract.prices.length > MOST_PRICES_SHOWN && contract.kind === "tricks";
  const prices = isLong
    ? t("table.in_all", { points: contract.totals[table.players.length] })
    : contract.prices.map(({ short, points }) => `${short}\u00a0${signed(points)}`).join(" · ");
  return (
    <>
      <strong>
        {contract.name}
        {left > 1 && ` ×${left}`}
      </strong>
      <small class="goal">{isLong ? t("table.many_things") : contract.goal}</small>
      <small class="muted">{capitalised(prices)}</small>
    </>
  );
}

function Doubling({ table, onPlay }: ChoicesProps) {
  const sets = table.legal_moves.map(doubledSeats);
  const allowed = [...table.players.keys()].filter((seat) =>
    sets.some((set) => set.includes(seat)),
  );
  const compulsory = allowed.filter((seat) => sets.every((set) => set.includes(seat)));
  const [chosen, setChosen] = useState(compulsory);
  const move = chosen.length ? `double:${chosen.join(",")}` : "pass";
  const toggle = (seat: number, isOn: boolean) =>
    setChosen(allowed.filter((each) => (each === seat ? isOn : chosen.includes(each))));
  const note = (seat: number) => {
    if (compulsory.includes(seat)) return t("table.compulsory");
    const hasDoubledUs = table.deal.doubles.some(([by, of]) => by === seat && of === table.seat);
    if (hasDoubledUs) return t("table.doubled_you");
    return seat === table.deal.declarer ? t("board.declarer") : "";
  };
  return (
    <div class="paper doubling">
      {allowed.map((seat) => (
        <Switch
          key={seat}
          label={
            <>
              <strong>{nameOf(table, seat)}</strong> <small class="muted">{note(seat)}</small>
            </>
          }
          value={chosen.includes(seat)}
          disabled={compulsory.includes(seat)}
          onChange={(isOn) => toggle(seat, isOn)}
        />
      ))}
      <Button class="primary" data-move={move} onClick={() => onPlay(move)}>
        {chosen.length ? t("table.double") : t("table.no_double")}
      </Button>
    </div>
  );
}
