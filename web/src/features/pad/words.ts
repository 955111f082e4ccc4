import type { Form, Message, PadState, Question, RulesPage } from "../../backend";
import { capitalised, t } from "../../shared/i18n";
import { contractOf, takenKey } from "../rules/words";
import type { Entry } from "./entries";

export const takenMessage = (question: Question, count: number): Message => ({
  code: `taken.${question.kind}`,
  params: { key: takenKey(question), count },
});

/** Words a question. If two parts of a salad ask about the same thing, each names its contract. */
export function questionText(question: Question, form: Form, page: RulesPage): string {
  const things = capitalised(t(`asked.${question.kind}`, { key: takenKey(question) }));
  const text = question.apart.length
    ? t("asked.without", { things, cards: question.apart })
    : things;
  const alike = form.counts.filter(
    (other) => other.kind === question.kind && takenKey(other) === takenKey(question),
  );
  const part = question.item.slice(0, question.item.lastIndexOf("."));
  return alike.length > 1 ? `${text} (${contractOf(page, part)?.name ?? part})` : text;
}

export const entryName = (entry: Entry, page: RulesPage): string =>
  "name" in entry ? entry.name : (contractOf(page, entry.contract)?.name ?? entry.contract);

/** Says what one player took in an entry that has yet to be scored. */
export function shareText(entry: Entry, pad: PadState, seat: number): string {
  if ("name" in entry) return t("points.signed", { points: entry.points[seat] });
  const place = entry.order.indexOf(seat) + 1;
  const things = (pad.forms[entry.contract]?.counts ?? []).flatMap((question) => {
    const count = entry.counts[question.item]?.[seat];
    return count ? [t(`taken.${question.kind}`, { key: takenKey(question), count })] : [];
  });
  const doubled = entry.doubles.filter(([by]) => by === seat).map(([, of]) => pad.players[of]);
  if (place) things.push(t("price.place", { place }));
  if (doubled.length) things.push(t("summary.doubled", { name: doubled }));
  return things.join(", ") || "–";
}
