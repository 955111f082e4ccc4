import "./banners.css";
import type { ContractPage } from "../../../backend";
import { Fan } from "../../../shared/cards/Fan";
import { pricesOf } from "../../rules/words";
import { awaitsFirstLead, type Scene, type ShownTable } from "../playback/scene";

const MOST_PRICES = 3;

/** It stays up for whoever leads first, since the felt is empty until they do. */
export const isBannerUp = ({ table, moment }: Scene<ShownTable>): boolean =>
  moment ? moment.kind === "contract" : awaitsFirstLead(table);

/** Says a contract at a glance. The table's title opens its rules in full. */
export function ContractBanner({ contract }: { contract: ContractPage }) {
  const prices = pricesOf(contract);
  return (
    <div class="banner contract-banner paper">
      <Fan cards={contract.picture} />
      <strong>{contract.name}</strong>
      <p>{contract.goal}</p>
      {prices.length <= MOST_PRICES && (
        <ul>
          {prices.map(({ text, points }, place) => (
            <li key={place}>
              {text} <b class="number">{points}</b>
            </li>
          ))}
        </ul>
      )}
    </div>
  );
}
