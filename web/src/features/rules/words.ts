import type { ContractPage, RulesPage } from "../../backend";
import { capitalised, signed } from "../../shared/i18n";

export const contractOf = (page: RulesPage, id?: string | null): ContractPage | undefined =>
  page.contracts.find((contract) => contract.id === id);

/** Gives a contract's prices for one line, in short words if there are more than two. */
export const pricesOf = (contract?: ContractPage) =>
  (contract?.prices ?? []).map(({ label, short, points }, _, all) => ({
    text: capitalised(all.length > 2 ? short : label),
    points: signed(points),
  }));

/** Gives the key in a rule file's `points` that an item such as `no_hearts.H` ends with. */
export const takenKey = ({ item }: { item: string }): string =>
  item.slice(item.lastIndexOf(".") + 1).replace(/^trick_/, "");
