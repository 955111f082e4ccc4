// A table before its first deal.
import "./friends.css";
import { takeSeat } from "../api/tables";
import type { Company, RulesPage } from "../api/types";
import { useAction } from "../api/useAction";
import { NameField } from "../home/NameField";
import { t } from "../i18n";
import { navigate } from "../router";
import { RulesText } from "../rules/RulesText";
import { botLevel, settings } from "../settings";
import { useStore } from "../store";
import { PageTitle, Problem } from "../ui/controls";
import { PageBar } from "../ui/PageBar";
import { Chat } from "./Chat";
import { Invitation } from "./Invitation";
import { useRoom } from "./room";
import { SeatingPlan } from "./SeatingPlan";
import { TableOptions } from "./TableOptions";

export function WaitingRoom({ page, onSeated }: { page: RulesPage; onSeated(): void }) {
  const room = useRoom();
  const company = useStore(room.company);
  if (!company) return null;
  const isSeated = company.seat !== null;
  const isHost = isSeated && company.seat === company.host;
  const invitation = (
    <section class="sheet paper stack">
      <h2>{t("friends.invite")}</h2>
      <Invitation id={room.id} code={company.code} />
    </section>
  );
  return (
    <main class="page waiting-room">
      <PageBar />
      <header>
        <PageTitle text={page.name} />
        <p class="muted">
          {t("home.length", { count: page.deal_counts[company.players.length] })}{" "}
          {t("house.with_players", { players: company.players.length })}
        </p>
      </header>
      {isHost && invitation}
      <div class="stack seating">
        {!isSeated && <SitDown company={company} onSeated={onSeated} />}
        <section class="sheet paper stack">
          <h2>{t("home.players")}</h2>
          <SeatingPlan company={company} page={page} />
          <TableOptions company={company} />
          {isSeated && <Start company={company} />}
        </section>
      </div>
      <div class="stack">
        <section class="sheet paper stack">
          <h2>{t("chat.title")}</h2>
          <Chat />
        </section>
        {!isHost && invitation}
        <details class="sheet paper more">
          <summary>{t("home.rules")}</summary>
          <RulesText page={page} level={3} />
        </details>
        {isSeated && <Leave />}
      </div>
    </main>
  );
}

function SitDown({ company, onSeated }: { company: Company; onSeated(): void }) {
  const { id } = useRoom();
  const { run, problem, isBusy } = useAction();
  const host = company.players[company.host ?? -1]?.name;
  if (!company.players.some((player) => player.is_open)) {
    return <p class="sheet paper">{t("friends.no_seat")}</p>;
  }
  const sit = (event: Event) => {
    event.preventDefault();
    void run(() => takeSeat(id, settings.value.name).then(onSeated));
  };
  return (
    <form class="sheet paper stack" onSubmit={sit}>
      <h2>{host ? t("friends.invited_by", { name: host }) : t("friends.sit")}</h2>
      <NameField isNeeded />
      <Problem reason={problem} />
      <button type="submit" class="button primary large sit" disabled={isBusy}>
        {t("friends.sit")}
      </button>
    </form>
  );
}

function Start({ company }: { company: Company }) {
  const room = useRoom();
  const { run, problem, isBusy } = useAction();
  if (company.seat !== company.host) {
    const name = company.players[company.host ?? -1]?.name;
    return (
      <p class="muted" role="status">
        {t("friends.host_starts", { name })}
      </p>
    );
  }
  const open = company.players.filter((player) => player.is_open).length;
  return (
    <>
      <Problem reason={problem} />
      <button
        type="button"
        class={open ? "button large start" : "button primary large floating start"}
        disabled={isBusy}
        onClick={() => run(() => room.ask("POST", "/start", { bots: botLevel() }))}
      >
        {open ? t("friends.start_with_bots", { count: open }) : t("friends.start")}
      </button>
    </>
  );
}

function Leave() {
  const room = useRoom();
  const { run, problem } = useAction();
  const leave = () => room.ask("DELETE", "/seats/mine").then(() => navigate("/"));
  return (
    <>
      <Problem reason={problem} />
      <button type="button" class="button" onClick={() => run(leave)}>
        {t("friends.give_up_seat")}
      </button>
    </>
  );
}
