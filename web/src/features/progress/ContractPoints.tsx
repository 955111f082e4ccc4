import type { RulesFigures } from "../../backend";
import { inLanguage, t } from "../../shared/i18n";
import { amount, signedAmount } from "../coach/words";

/** Each contract's points beside the table's. A bar to the right is good, whichever total wins. */
export function ContractPoints({ rules: { contracts, winner } }: { rules: RulesFigures }) {
  const widest = Math.max(...contracts.map(({ lead }) => Math.abs(lead)), 1);
  return (
    <>
      <table class="contract-points">
        <thead>
          <tr>
            <th scope="col" colSpan={2}>
              <span class="unseen">{t("board.contract")}</span>
            </th>
            <th scope="col">{t("figures.own")}</th>
            <th scope="col">{t("figures.others")}</th>
          </tr>
        </thead>
        <tbody>
          {contracts.map(({ name, deals, own, others, lead }, place) => (
            <tr key={place}>
              <th scope="row">
                {inLanguage(name)}
                <small class="muted block">{t("figures.deals", { count: deals })}</small>
              </th>
              <td class="margin" style={{ "--share": lead / widest }}>
                {lead !== 0 && (
                  <span
                    class={lead > 0 ? "ahead" : "behind"}
                    role="img"
                    aria-label={t(lead > 0 ? "figures.ahead" : "figures.behind", {
                      points: amount(Math.abs(lead)),
                    })}
                  />
                )}
              </td>
              <td class={lead > 0 ? "number yours good" : "number yours"}>{signedAmount(own)}</td>
              <td class="number muted">{signedAmount(others)}</td>
            </tr>
          ))}
        </tbody>
      </table>
      <p class="muted small">{t(`figures.help.${winner}`)}</p>
    </>
  );
}
