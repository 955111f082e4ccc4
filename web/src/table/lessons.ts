// Which contracts this device has had explained. Other points make it another contract.
import type { RulesPage, StartedTable } from "../backend";
import { contractOf } from "../rules/words";
import { settings } from "../settings";
import { isLessonRead, noteLessonRead } from "./seen";

function keysOf(table: StartedTable, page: RulesPage): { kind: string; contract: string } {
  const contract = contractOf(page, table.deal.contract);
  const kind = `${table.rules}/${contract?.kind}/`;
  const prices = contract?.prices.map(({ key, points }) => `${key}=${points}`);
  return { kind, contract: `${kind}${prices}` };
}

/** A contract is explained until that has been read once, and in a guided game at every deal. */
export function needsLesson(table: StartedTable, page: RulesPage): boolean {
  const isKnown = settings.value.explained.includes(keysOf(table, page).contract);
  return !isLessonRead(table) && (!isKnown || table.occasion?.kind === "lesson");
}

export function noteExplained(table: StartedTable, page: RulesPage): void {
  const explained = new Set([...settings.value.explained, keysOf(table, page).contract]);
  settings.patch({ explained: [...explained] });
  noteLessonRead(table);
}

export function isFirstOfItsKind(table: StartedTable, page: RulesPage): boolean {
  if (table.occasion?.kind === "lesson") {
    const kindOf = (id: string | null) => contractOf(page, id)?.kind;
    return table.deals.every((deal) => kindOf(deal.contract) !== kindOf(table.deal.contract));
  }
  const { kind, contract } = keysOf(table, page);
  return !settings.value.explained.some((key) => key.startsWith(kind) && key !== contract);
}
