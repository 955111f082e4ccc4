import type { Form } from "../backend";
import { t } from "../i18n";
import { Icon } from "../ui";
import type { Played } from "./entries";

type Doubles = Played["doubles"];

interface GridProps {
  players: string[];
  declarer: number;
  form: Form;
  compulsory: number[];
  doubles: Doubles;
  onChange(doubles: Doubles): void;
}

/** A row for each player who may double, in the order in which they speak. */
export function DoublesGrid({ players, declarer, form, compulsory, doubles, onChange }: GridProps) {
  const offset = (seat: number) => (seat - declarer + players.length) % players.length;
  const ruleFor = (by: number, of: number) =>
    form.doubles.find((pair) => pair.by === offset(by) && pair.of === offset(of));
  const has = (made: Doubles, by: number, of: number) =>
    made.some((pair) => pair[0] === by && pair[1] === of);
  const may = (made: Doubles, by: number, of: number) => {
    const rule = ruleFor(by, of);
    return rule !== undefined && (!rule.only_back || has(made, of, by));
  };
  const toggle = (by: number, of: number) => {
    const others = doubles.filter((pair) => pair[0] !== by || pair[1] !== of);
    const made: Doubles = has(doubles, by, of) ? others : [...doubles, [by, of]];
    onChange(made.filter((pair) => may(made, ...pair)));
  };
  const speakers = players.map((_, turn) => (declarer + 1 + turn) % players.length);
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
              const isBound = of === declarer && compulsory.includes(by);
              const label = t("said.double.they", { name: players[by], names: name });
              return (
                <td key={of}>
                  {ruleFor(by, of) && (
                    <button
                      type="button"
                      class="cell"
                      aria-label={isBound ? `${label} ${t("pad.compulsory")}` : label}
                      aria-pressed={has(doubles, by, of)}
                      disabled={isBound ? has(doubles, by, of) : !may(doubles, by, of)}
                      onClick={() => toggle(by, of)}
                    >
                      {isBound && <small>{t("pad.compulsory")}</small>}
                      {!isBound && has(doubles, by, of) && <Icon name="tick" />}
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
