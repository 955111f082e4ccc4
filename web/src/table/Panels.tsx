// What the player can open over the table.
import type { RulesPage, TableState } from "../api/types";
import { reviewPath } from "../coach/paths";
import { CompanyPanel } from "../friends/CompanyPanel";
import { PrivateLink } from "../friends/MovingSeat";
import { useRoom } from "../friends/room";
import { ShuffleCheck } from "../friends/ShuffleCheck";
import { t } from "../i18n";
import { Link } from "../router";
import { ContractText, RulesText, SectionText } from "../rules/RulesText";
import { ScoreBoard } from "../scores/ScoreBoard";
import { useStore } from "../store";
import { Dialog } from "../ui/Dialog";
import { Icon, type IconName } from "../ui/Icon";
import { SettingsForm } from "../ui/Settings";
import { isFirstOfItsKind } from "./lessons";
import { LastTrick } from "./Trick";
import { about, contractOf, hasReview } from "./words";

export type Panel =
  "menu" | "scores" | "rules" | "contract" | "last_trick" | "company" | "private_link" | "shuffles";

interface TableProps {
  table: TableState;
  page: RulesPage;
}

interface PanelProps extends TableProps {
  panel: Panel;
  onOpen(panel: Panel | null): void;
}

export function OpenPanel({ panel, table, page, onOpen }: PanelProps) {
  const titles = {
    menu: t("table.menu"),
    scores: t("board.title"),
    rules: page.name,
    contract: contractOf(page, table.deal.contract)?.name ?? "",
    last_trick: t("table.last_trick"),
    company: t("friends.company"),
    private_link: t("friends.private_link"),
    shuffles: t("shuffles.title"),
  };
  const isShared = useStore(useRoom().company)?.is_shared;
  const link = (to: Panel, icon: IconName) => (
    <button type="button" class="button" onClick={() => onOpen(to)}>
      <Icon name={icon} />
      {to === "rules" ? t("home.rules") : titles[to]}
    </button>
  );
  return (
    <Dialog key={panel} title={titles[panel]} onClose={() => onOpen(null)}>
      {panel === "scores" && <ScoreBoard table={table} page={page} />}
      {panel === "rules" && <RulesText page={page} level={3} />}
      {panel === "contract" && <Explanation table={table} page={page} withBasics />}
      {panel === "last_trick" && <LastTrick table={table} />}
      {panel === "company" && <CompanyPanel />}
      {panel === "private_link" && <PrivateLink />}
      {panel === "shuffles" && <ShuffleCheck table={table} />}
      {panel === "menu" && (
        <>
          <div class="buttons">
            <Link to="/" class="button">
              <Icon name="home" />
              {t("app.home")}
            </Link>
            {link("rules", "book")}
            {hasReview(table) && (
              <Link to={reviewPath(table.id)} class="button">
                <Icon name="chart" />
                {t("review.open_deals")}
              </Link>
            )}
            {isShared && link("company", "people")}
          </div>
          <p class="muted">{t("table.saved")}</p>
          <SettingsForm />
          <div class="buttons">
            {table.seat !== null && link("private_link", "phone")}
            {table.occasion?.kind !== "daily" && link("shuffles", "shield")}
          </div>
          <p class="muted keys">{t("table.keys")}</p>
        </>
      )}
    </Dialog>
  );
}

/** Shown the first time that a contract comes up on this device. */
export function Lesson({ table, page, onClose }: TableProps & { onClose(): void }) {
  const contract = contractOf(page, table.deal.contract);
  return (
    <Dialog title={contract?.name ?? ""} action={t("table.understood")} onClose={onClose}>
      {table.order === "choice" && (
        <p class="muted">
          {about(table, table.deal.declarer, "said.contract", { contract: contract?.name })}
        </p>
      )}
      <Explanation table={table} page={page} withBasics={isFirstOfItsKind(table, page)} />
      {table.occasion?.kind === "lesson" && table.deal.index === 0 && (
        <div class="rules-text">
          {page.sections
            .filter(({ id }) => id === "cards")
            .map((section) => (
              <section key={section.id}>
                <h3 class="rules-heading">{section.title}</h3>
                <SectionText section={section} />
              </section>
            ))}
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

function Explanation({ table, page, withBasics }: TableProps & { withBasics: boolean }) {
  const contract = contractOf(page, table.deal.contract);
  const basics = page.sections.filter(({ id }) => id === contract?.kind || id === "doubling");
  if (!contract) return null;
  return (
    <div class="rules-text">
      <section>
        <ContractText contract={contract} />
        <p class="muted">{t(`page.aim.${table.winner}`)}</p>
      </section>
      {withBasics &&
        basics.map((section) => (
          <section key={section.id}>
            <h3 class="rules-heading">{section.title}</h3>
            <SectionText section={section} />
          </section>
        ))}
    </div>
  );
}
