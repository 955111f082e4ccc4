import { t } from "../../../shared/i18n";
import { ContractText, SectionText } from "../../rules/RulesText";
import { contractOf } from "../../rules/words";
import { type GameProps, isGuided } from "../words";

/** Gives the rules of the contract in play, in full. */
export function Explanation({ table, page }: GameProps) {
  const contract = contractOf(page, table.deal.contract);
  const wanted = [contract?.kind, "doubling", isGuided(table) && "cards"];
  if (!contract) return null;
  return (
    <div class="rules-text">
      <section>
        <ContractText contract={contract} />
        <p class="muted">{t(`page.aim.${table.winner}`)}</p>
      </section>
      {page.sections
        .filter(({ id }) => wanted.includes(id))
        .map((section) => (
          <SectionText key={section.id} section={section} />
        ))}
      {isGuided(table) && (
        <section>
          <h3 class="rules-heading">{t("hint.at_the_table")}</h3>
          <p>{t("hint.marks")}</p>
          <p>{t("hint.numbers")}</p>
        </section>
      )}
    </div>
  );
}
