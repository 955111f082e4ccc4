// The rows of the entry form: a cell for each player, and a keypad for the counts.
import { useRef } from "preact/hooks";
import type { Question } from "../../../backend";
import { t } from "../../../shared/i18n";
import { sum } from "./answers";

const MOST_KEYS_IN_A_ROW = 7;

interface RowProps {
  players: string[];
  label: string;
  price?: string;
}

interface PickerProps extends RowProps {
  name: string;
  picked: (number | null)[];
  /** These seats cannot be tapped. */
  barred?: number[];
  onPick(seat: number): void;
}

export function SeatPicker({ players, label, price, name, picked, barred, onPick }: PickerProps) {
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
            aria-pressed={picked.includes(n)}
            disabled={barred?.includes(n)}
            onClick={() => onPick(n)}
          >
            <span class="whole-name">{player}</span>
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
  /** With `mayGoOn`, another digit may follow. */
  onType(seat: number, count: number, mayGoOn: boolean): void;
}

export function CountRow(props: CountRowProps) {
  const { players, label, price, question, typed, answer, current } = props;
  const total = sum(answer);
  // A 1 that may be the start of 10 keeps the cursor, until another digit, Enter or Tab.
  const tens = useRef(0);
  const press = (event: KeyboardEvent, seat: number) => {
    const before = tens.current;
    if (event.key === "Enter" && before) {
      event.preventDefault();
      tens.current = 0;
      props.onType(seat, before, false);
    }
    if (!/^\d$/.test(event.key)) return;
    const count = 10 * before + Number(event.key);
    tens.current = !before && 10 * count <= question.all ? count : 0;
    props.onType(seat, count, tens.current > 0);
  };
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
            onBlur={() => {
              tens.current = 0;
            }}
            onKeyDown={(event) => press(event, seat)}
          >
            <small class="whole-name">{player}</small> <b>{answer[seat] ?? "\u00a0"}</b>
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
