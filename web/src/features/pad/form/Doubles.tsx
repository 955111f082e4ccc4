import { useState } from "preact/hooks";
import type { Form } from "../../../backend";
import { t } from "../../../shared/i18n";
import { Icon } from "../../../shared/ui";
import { seatsInARow } from "../../scores/standings";
import type { Played } from "../entries";
import { SeatPicker } from "./inputs";

type Pairs = Played["doubles"];

interface DoublesProps {
  players: string[];
  declarer: number;
  form: Form;
  compulsory: number[];
  doubles: Pairs;
  onChange(doubles: Pairs): void;
}

/** Asks who doubled whom: on a grid, or one player at a time if the table is too wide for that. */
export function Doubles(props: DoublesProps) {
  const isWide = seatsInARow(props.players) < props.players.length;
  return isWide ? <OneByOne {...props} /> : <Grid {...props} />;
}

function ticking({ players, declarer, form, compulsory, doubles, onChange }: DoublesProps) {
  const offset = (seat: number) => (seat - declarer + players.length) % players.length;
  const ruleFor = (by: number, of: number) =>
    form.doubles.find((pair) => pair.by === offset(by) && pair.of === offset(of));
  const has = (by: number, of: number, made = doubles) =>
    made.some((pair) => pair[0] === by && pair[1] === of);
  const may = (by: number, of: number, made = doubles) => {
    const rule = ruleFor(by, of);
    return rule !== undefined && (!rule.only_back || has(of, by, made));
  };
  const isOwed = (by: number, of: number) => of === declarer && compulsory.includes(by);
  const isLocked = (by: number, of: number) => (isOwed(by, of) ? has(by, of) : !may(by, of));
  const toggle = (by: number, of: number) => {
    const others = doubles.filter((pair) => pair[0] !== by || pair[1] !== of);
    const made: Pairs = has(by, of) ? others : [...doubles, [by, of]];
    onChange(made.filter((pair) => may(...pair, made)));
  };
  const speakers = players.map((_, turn) => (declarer + 1 + turn) % players.length);
  return { ruleFor, has, isOwed, isLocked, toggle, speakers };
}

function OneByOne(props: DoublesProps) {
  const { players } = props;
  const { has, isOwed, isLocked, toggle, speakers } = ticking(props);
  const [by, setBy] = useState<number | null>(null);
  const seats = [...players.keys()];
  const doubledBy = (seat: number) => seats.filter((of) => has(seat, of));
  const doublers = speakers.filter((seat) => doubledBy(seat).length);
  return (
    <>
      <SeatPicker
        players={players}
        label={t("pad.anybody_doubled")}
        name="doubles.by"
        picked={[by]}
        onPick={(seat) => setBy(seat === by ? null : seat)}
      />
      {by !== null && (
        <SeatPicker
          players={players}
          label={t("pad.whom_doubled", { name: players[by] })}
          name="doubles.of"
          picked={doubledBy(by)}
          barred={seats.filter((of) => isLocked(by, of))}
          onPick={(of) => toggle(by, of)}
        />
      )}
      <ul class="small announced" aria-live="polite">
        {doublers.map((seat) => (
          <li key={seat}>
            {t("said.double.they", {
              name: players[seat],
              names: doubledBy(seat).map((of) =>
                isOwed(seat, of) ? `${players[of]} (${t("table.compulsory")})` : players[of],
              ),
            })}
          </li>
        ))}
      </ul>
    </>
  );
}

/** The grid has a row for each player who may double, in the order in which they speak. */
function Grid(props: DoublesProps) {
  const { players } = props;
  const { ruleFor, has, isOwed, isLocked, toggle, speakers } = ticking(props);
  return (
    <table class="doubles-grid">
      <thead>
        <tr>
          <th scope="col">{t("pad.who_doubles")}</th>
          {players.map((name, seat) => (
            <th key={seat} scope="col" class="whole-name">
              {name}
            </th>
          ))}
        </tr>
      </thead>
      <tbody>
        {speakers.map((by) => (
          <tr key={by}>
            <th scope="row" class="whole-name">
              {players[by]} →
            </th>
            {players.map((name, of) => {
              const isBound = isOwed(by, of);
              const label = t("said.double.they", { name: players[by], names: name });
              return (
                <td key={of}>
                  {ruleFor(by, of) && (
                    <button
                      type="button"
                      class="cell"
                      aria-label={isBound ? `${label} ${t("pad.compulsory")}` : label}
                      aria-pressed={has(by, of)}
                      disabled={isLocked(by, of)}
                      onClick={() => toggle(by, of)}
                    >
                      {isBound && <small>{t("pad.compulsory")}</small>}
                      {!isBound && has(by, of) && <Icon name="tick" />}
                    </button>
                  )}
                </td>
              );
            })}
          </tr>
        ))}
      </tbody>
    </table>
  );
}
