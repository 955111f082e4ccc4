import type { ComponentChildren } from "preact";
import { t } from "../../../shared/i18n";
import { Button, Problem, useAction } from "../../../shared/ui";
import type { FreeEntry } from "../entries";
import type { FreeDraft } from "./drafts";

const LONGEST_NAME = 60;

interface FreeFormProps {
  players: string[];
  entered?: FreeEntry;
  /** Whether points are minus unless somebody says otherwise. */
  startsMinus: boolean;
  /** What has been typed, once anything has. */
  draft?: FreeDraft;
  onChange(draft: FreeDraft): void;
  onSave(entry: FreeEntry): Promise<void>;
  children?: ComponentChildren;
}

export function FreeForm(props: FreeFormProps) {
  const { players, entered, startsMinus, onChange, onSave, children } = props;
  const { name, amounts } = props.draft ?? {
    name: entered?.name ?? "",
    amounts: players.map((_, seat) => {
      const points = entered?.points[seat] ?? 0;
      return {
        digits: points ? `${Math.abs(points)}` : "",
        isMinus: points ? points < 0 : startsMinus,
      };
    }),
  };
  const { run, problem, isBusy } = useAction();
  const change = (seat: number, changed: Partial<(typeof amounts)[number]>) =>
    onChange({
      name,
      amounts: amounts.map((each, n) => (n === seat ? { ...each, ...changed } : each)),
    });
  // A phone's number keys have no minus, so the sign is a button; a typed sign works too.
  const type = (seat: number, text: string) => {
    const sign = /[-−–+](?!.*[-−–+])/.exec(text)?.[0];
    change(seat, { digits: text.replace(/[-−–+\s]/g, ""), ...(sign && { isMinus: sign !== "+" }) });
  };
  const save = (event: Event) => {
    event.preventDefault();
    void run(async () => {
      const bad = amounts.find(({ digits }) => !/^\d*$/.test(digits));
      if (bad) throw { code: "field.not_integer", params: { value: bad.digits } };
      const points = amounts.map(({ digits, isMinus }) => (isMinus ? 0 - +digits : +digits));
      await onSave({ name: name.trim(), points });
    });
  };
  return (
    <form class="stack free-form" onSubmit={save}>
      <p class="muted small">{t("pad.free_help")}</p>
      <label>
        <span class="label">{t("house.contract_name")}</span>
        <input
          class="text-input"
          required
          maxLength={LONGEST_NAME}
          placeholder={t("pad.free_example")}
          value={name}
          onInput={(event) => onChange({ name: event.currentTarget.value, amounts })}
        />
      </label>
      {amounts.map(({ digits, isMinus }, seat) => (
        <div key={seat} class="inline-form">
          <strong class="whole-name">{players[seat]}</strong>
          <button
            type="button"
            class="cell"
            aria-label={t(isMinus ? "house.make_plus" : "house.make_minus", {
              label: players[seat],
            })}
            onClick={() => change(seat, { isMinus: !isMinus })}
          >
            {isMinus ? "−" : "+"}
          </button>
          <input
            class="text-input number"
            inputMode="numeric"
            maxLength={7}
            placeholder="0"
            aria-label={t("house.points_for", { label: players[seat] })}
            value={digits}
            onInput={(event) => type(seat, event.currentTarget.value)}
          />
        </div>
      ))}
      {children}
      <Problem reason={problem} />
      <Button type="submit" class="primary large save" disabled={isBusy}>
        {t("pad.save")}
      </Button>
    </form>
  );
}
