import { t } from "../../../shared/i18n";
import { Dialog } from "../../../shared/ui";
import { ContractText, SectionText } from "../../rules/RulesText";
import { contractOf } from "../../rules/words";
import { about, type GameProps, isGuided } from "../words";
import { isFirstOfItsKind, noteBriefed } from "./briefings";

export function Briefing({ table, page, onClose }: GameProps & { onClose(): void }) {
  const contract = contractOf(page, table.deal.contract);
  const cards = page.sections.find(({ id }) => id === "cards");
  const close = () => {
    noteBriefed(table, page);
    onClose();
  };
  return (
    <Dialog title={contract?.name ?? ""} action={t("table.understood")} onClose={close}>
      {table.order === "choice" && (
        <p class="muted">
          {about(table, table.deal.declarer, "said.contract", { contract: contract?.name })}
        </p>
      )}
      <Explanation table={table} page={page} withBasics={isFirstOfItsKind(table, page)} />
      {isGuided(table) && table.deal.index === 0 && (
        <div class="rules-text">
          {cards && <SectionText section={cards} />}
          <section>
            <h3 class="rules-heading">{t("hint.at_the_table")}</h3>
            <p>{t("hint.marks")}</p>
            <p>{t("hint.numbers")}</p>
          </section>
        </div>
      )}
    </Dialog>
  );
}

export function Explanation({ table, page, withBasics }: GameProps & { withBasics: boolean }) {
  const contract = contractOf(page, table.deal.contract);
  const basics = page.sections.filter(({ id }) => id === contract?.kind || id === "doubling");
  if (!contract) return null;
  return (
    <div class="rules-text">
      <section>
        <ContractText contract={contract} />
        <p class="muted">{t(`page.aim.${table.winner}`)}</p>
      </section>
      {withBasics && basics.map((section) => <SectionText key={section.id} section={section} />)}
    </div>
  );
}
