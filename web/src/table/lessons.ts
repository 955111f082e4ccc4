// Which contracts this device has had explained. Other points make it another contract.
import type { RulesPage, StartedTable } from "../backend";
import { contractOf } from "../rules/words";
import { settings } from "../settings";

function keysOf(table: StartedTable, page: RulesPage): { kind: string; contract: string } {
  const contract = contractOf(page, table.deal.contract);
  const kind = `${table.rules}/${contract?.kind}/`;
  const prices = contract?.prices.map(({ key, points }) => `${key}=${points}`);
  return { kind, contract: `${kind}${prices}` };
}

/** True the first time that it is asked about the contract in play, and in a guided game. */
export function claimLesson(table: StartedTable, page: RulesPage): boolean {
  const { contract } = keysOf(table, page);
  const { explained } = settings.value;
  if (explained.includes(contract)) return table.occasion?.kind === "lesson";
  settings.patch({ explained: [...explained, contract] });
  return true;
}

export function isFirstOfItsKind(table: StartedTable, page: RulesPage): boolean {
  if (table.occasion?.kind === "lesson") {
    const kindOf = (id: string | null) => contractOf(page, id)?.kind;
    return table.deals.every((deal) => kindOf(deal.contract) !== kindOf(table.deal.contract));
  }
  const { kind, contract } = keysOf(table, page);
  return !settings.value.explained.some((key) => key.startsWith(kind) && key !== contract);
}
