import type { ContractPage, RulesPage } from "../../backend";

export const contractOf = (page: RulesPage, id: string | null): ContractPage | undefined =>
  page.contracts.find((contract) => contract.id === id);

/** The key of a rule file's `points` that an item such as `no_hearts.H` ends with. */
export const takenKey = ({ item }: { item: string }): string =>
  item.slice(item.lastIndexOf(".") + 1).replace(/^trick_/, "");
