// Makes a control for each option of `barbu.rules.options`, so a new one needs only its words.

import { RANKS, SUITS_SHOWN } from "../../../shared/cards/notation";
import { capitalised, form, t } from "../../../shared/i18n";
import { optionText } from "../../../shared/i18n/fields";
import { Segments, Select, Switch } from "../../../shared/ui";
import { applies, type Draft, type Option, type Value } from "../draft";
import { ranksOf } from "./names";

const MOST_SIDE_BY_SIDE = 3;

interface OptionsProps<Keys> {
  draft: Draft;
  table: readonly Option[];
  keys: Keys;
  set(change: Partial<Keys>): void;
}

export function Options<Keys extends object>({ draft, table, keys, set }: OptionsProps<Keys>) {
  const control = ({ key, values }: Option) => {
    const value = (keys[key as keyof Keys] ?? values[0]) as Value;
    const onChange = (chosen: Value) => set({ [key]: chosen } as Partial<Keys>);
    const field = { label: t(optionText(key)), onChange };
    if (values.every((each) => typeof each === "boolean")) {
      return <Switch key={key} {...field} value={!!value} />;
    }
    const Choice = values.length > MOST_SIDE_BY_SIDE ? Select : Segments;
    const name = (each: Value) => valueName(key, each);
    return <Choice key={key} {...field} {...{ value, name }} options={offered(draft, values)} />;
  };
  return <>{table.filter((option) => applies(option, keys)).map(control)}</>;
}

const isRank = (value: Value) => typeof value === "string" && [...RANKS].includes(value);

/** Lists an option's values with "no" first, and without the ranks that the deck lacks. */
function offered(draft: Draft, values: readonly Value[]): Value[] {
  const words = values.filter((each) => !isRank(each));
  const ranks = ranksOf(draft).filter((rank) => values.includes(rank));
  return [...words.sort((a, b) => Number(b === false) - Number(a === false)), ...ranks];
}

function valueName(key: string, value: Value): string {
  if (typeof value === "number") return String(value);
  if (typeof value === "boolean") return t(optionText(key, value ? "yes" : "no"));
  if (isRank(value)) return t(optionText(key, "rank"), { rank: value });
  const isSuit = [...SUITS_SHOWN].includes(value);
  return isSuit ? capitalised(form("suit", value)) : t(optionText(key, value));
}
