import "./points-field.css";
import type { ComponentChildren } from "preact";
import { useState } from "preact/hooks";
import { t } from "../../i18n";

interface PointsProps {
  label: string;
  /** Without one, the field is empty, and its form waits for it. */
  value: number | undefined;
  /** Whether digits that are typed over a nought are minus. */
  startsMinus?: boolean;
  onChange(value: number): void;
}

/** A phone's number pad has no minus, so the sign is a button. A typed minus works too. */
export function PointsField({ label, value, startsMinus, onChange }: PointsProps) {
  const [isZeroNegative, setZeroNegative] = useState(value ? value < 0 : !!startsMinus);
  const [typed, setTyped] = useState<string | null>(null);
  const isNegative = value ? value < 0 : isZeroNegative;
  const change = (size: number, negative: boolean) => {
    setZeroNegative(negative);
    onChange(negative ? 0 - size : size);
  };
  const type = (input: HTMLInputElement) => {
    const negative = /[-−–]/.test(input.value) || (isNegative && !input.value.includes("+"));
    // A decimal part is passed on, to be refused by name rather than read as other digits.
    const size = /\d+([.,]\d*)?/.exec(input.value.replace(/\s/g, ""))?.[0] ?? "";
    input.value = size;
    setTyped(size);
    change(Number(size.replace(",", ".")), negative);
  };
  return (
    <span class="points-field">
      <button
        type="button"
        aria-label={t(isNegative ? "house.make_plus" : "house.make_minus", { label })}
        onClick={() =>
          value ? change(Math.abs(value), !isNegative) : setZeroNegative(!isNegative)
        }
      >
        <span class={isNegative ? "sign minus" : "sign plus"} />
      </button>
      <input
        inputMode="numeric"
        maxLength={8}
        aria-label={t("house.points_for", { label })}
        required={value === undefined}
        value={typed ?? (value === undefined ? "" : Math.abs(value))}
        onFocus={(event) => event.currentTarget.select()}
        onInput={(event) => type(event.currentTarget)}
        onBlur={() => setTyped(null)}
      />
    </span>
  );
}

export function PointsLine({ children, ...field }: PointsProps & { children?: ComponentChildren }) {
  return (
    <div class="points-line">
      <span>{field.label}</span>
      <PointsField {...field} />
      {children}
    </div>
  );
}
