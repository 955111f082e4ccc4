// A briefing explains a contract as it comes up. With other points, it counts as another one.

import type { RulesPage, StartedTable } from "../../../backend";
import { settings } from "../../../shared/settings";
import { contractOf } from "../../rules/words";
import { isBriefingRead, noteBriefingRead } from "../playback/seen";
import { isGuided } from "../words";

function keysOf(page: RulesPage, id: string | null): { kind: string; contract: string } {
  const contract = contractOf(page, id);
  const kind = `${page.id}/${contract?.kind}/`;
  const prices = contract?.prices.map(({ key, points }) => `${key}=${points}`);
  return { kind, contract: `${kind}${prices}` };
}

/** A contract is explained until that has been read once, and in a guided game at every deal. */
export function needsBriefing(table: StartedTable, page: RulesPage): boolean {
  const isKnown = settings.value.explained.includes(keysOf(page, table.deal.contract).contract);
  return !isBriefingRead(table) && (!isKnown || isGuided(table));
}

export function noteKnown(page: RulesPage, contract: string | null): void {
  if (contract === null) return;
  const explained = new Set([...settings.value.explained, keysOf(page, contract).contract]);
  settings.patch({ explained: [...explained] });
}

export function noteBriefed(table: StartedTable, page: RulesPage): void {
  noteKnown(page, table.deal.contract);
  noteBriefingRead(table);
}

export function isFirstOfItsKind(table: StartedTable, page: RulesPage): boolean {
  if (isGuided(table)) {
    const kindOf = (id: string | null) => contractOf(page, id)?.kind;
    return table.deals.every((deal) => kindOf(deal.contract) !== kindOf(table.deal.contract));
  }
  const { kind, contract } = keysOf(page, table.deal.contract);
  return !settings.value.explained.some((key) => key.startsWith(kind) && key !== contract);
}
