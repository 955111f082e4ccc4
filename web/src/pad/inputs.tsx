// The rows of the entry form: a cell for each player, and a keypad for the counts.
import type { Question } from "../backend";
import { t } from "../i18n";
import { sum } from "./answers";

const MOST_KEYS_IN_A_ROW = 7;

interface RowProps {
  players: string[];
  label: string;
  price: string;
}

interface PickerProps extends RowProps {
  name: string;
  seat: number | null;
  onPick(seat: number): void;
}

export function SeatPicker({ players, label, price, name, seat, onPick }: PickerProps) {
  return (
    <fieldset class="question" data-question={name}>
      <legend>
        {label} <span class="muted number">{price}</span>
      </legend>
      <div class="cells">
        {players.map((player, n) => (
          <button
            key={n}
            type="button"
            class="cell"
            aria-pressed={n === seat}
            onClick={() => onPick(n)}
          >
            <span class="ellipsis">{player}</span>
          </button>
        ))}
      </div>
    </fieldset>
  );
}

interface CountRowProps extends RowProps {
  question: Question;
  typed: (number | null)[];
  answer: (number | null)[];
  current: number | null;
  onPoint(seat: number): void;
  onType(seat: number, count: number): void;
}

export function CountRow(props: CountRowProps) {
  const { players, label, price, question, typed, answer, current } = props;
  const total = sum(answer);
  const isWrong = total > question.all || (total < question.all && !answer.includes(null));
  return (
    <fieldset class="question counts" data-question={question.item}>
      <legend>
        {label} <span class="muted number">{price}</span>
        <span class={isWrong ? "tally bad" : "tally muted"}>
          {t("board.used_of", { used: total, all: question.all })}
        </span>
      </legend>
      <div class="cells">
        {players.map((player, seat) => (
          <button
            key={seat}
            type="button"
            class={typed[seat] == null ? "cell derived" : "cell"}
            aria-current={seat === current}
            onClick={() => props.onPoint(seat)}
            onKeyDown={({ key }) => /^\d$/.test(key) && props.onType(seat, Number(key))}
          >
            <small class="ellipsis">{player}</small> <b>{answer[seat] ?? "\u00a0"}</b>
          </button>
        ))}
      </div>
    </fieldset>
  );
}

interface KeypadProps {
  label: string;
  all: number;
  left: number;
  onType(count: number): void;
}

export function Keypad({ label, all, left, onType }: KeypadProps) {
  const columns = Math.ceil((all + 1) / Math.ceil((all + 1) / MOST_KEYS_IN_A_ROW));
  return (
    <fieldset class="keypad" style={{ "--columns": columns }}>
      <legend class="ellipsis" aria-live="polite">
        {label}
      </legend>
      {Array.from({ length: all + 1 }, (_, count) => (
        <button
          key={count}
          type="button"
          class={count > left ? "beyond" : undefined}
          onClick={() => onType(count)}
        >
          {count}
        </button>
      ))}
    </fieldset>
  );
}
