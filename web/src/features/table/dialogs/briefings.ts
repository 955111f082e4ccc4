// A briefing is a contract's banner, left up for long enough to be read for the first time.

import type { RulesPage, StartedTable } from "../../../backend";
import { settings } from "../../../shared/settings";
import { contractOf } from "../../rules/words";
import { isBriefingRead, noteBriefingRead } from "../playback/seen";
import { isGuided } from "../words";

/** With other points, a contract counts as another one. */
function keyOf(page: RulesPage, id: string | null): string {
  const contract = contractOf(page, id);
  const prices = contract?.prices.map(({ key, points }) => `${key}=${points}`);
  return `${page.id}/${contract?.kind}/${prices}`;
}

/** A contract has one briefing, and in a guided game one at every deal. */
export function needsBriefing(table: StartedTable, page: RulesPage): boolean {
  const isKnown = settings.value.explained.includes(keyOf(page, table.deal.contract));
  return !isBriefingRead(table) && (!isKnown || isGuided(table));
}

export function noteKnown(page: RulesPage, contract: string | null): void {
  if (contract === null) return;
  settings.patch({ explained: [...new Set([...settings.value.explained, keyOf(page, contract)])] });
}

export function noteBriefed(table: StartedTable, page: RulesPage): void {
  noteKnown(page, table.deal.contract);
  noteBriefingRead(table);
}
