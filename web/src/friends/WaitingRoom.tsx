// A table before its first deal.
import "./friends.css";
import { backend, type RoomState, type RulesPage } from "../backend";
import { t } from "../i18n";
import { navigate } from "../router";
import { RulesText } from "../rules/RulesText";
import { takeSeat } from "../seats";
import { botLevel, settings } from "../settings";
import { Button, NameField, PageBar, PageTitle, Problem, useAction } from "../ui";
import { Chat } from "./Chat";
import { Invitation } from "./Invitation";
import { OptionsForm } from "./OptionsForm";
import { useRoom } from "./room";
import { SeatingPlan } from "./SeatingPlan";

export function WaitingRoom({ page, onSeated }: { page: RulesPage; onSeated(): void }) {
  const room = useRoom();
  const roomState = room.state.value;
  if (!roomState) return null;
  const isSeated = roomState.seat !== null;
  const isHost = isSeated && roomState.seat === roomState.host;
  const invitation = (
    <section class="sheet paper stack">
      <h2>{t("friends.invite")}</h2>
      <Invitation id={room.id} code={roomState.code} />
    </section>
  );
  return (
    <main class="page waiting-room">
      <PageBar />
      <header>
        <PageTitle text={page.name} />
        <p class="muted">
          {t("home.length", { count: page.deal_counts[roomState.players.length] })}{" "}
          {t("house.with_players", { players: roomState.players.length })}
        </p>
      </header>
      {isHost && invitation}
      <div class="stack seating">
        {!isSeated && <SitDown roomState={roomState} onSeated={onSeated} />}
        <section class="sheet paper stack">
          <h2>{t("home.players")}</h2>
          <SeatingPlan roomState={roomState} page={page} />
          <OptionsForm roomState={roomState} />
          {isSeated && <Start roomState={roomState} />}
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

function SitDown({ roomState, onSeated }: { roomState: RoomState; onSeated(): void }) {
  const { id } = useRoom();
  const { run, problem, isBusy } = useAction();
  const host = roomState.players[roomState.host ?? -1]?.name;
  if (!roomState.players.some((player) => player.is_open)) {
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
      <Button type="submit" class="primary large sit" disabled={isBusy}>
        {t("friends.sit")}
      </Button>
    </form>
  );
}

function Start({ roomState }: { roomState: RoomState }) {
  const room = useRoom();
  const { run, problem, isBusy } = useAction();
  if (roomState.seat !== roomState.host) {
    const name = roomState.players[roomState.host ?? -1]?.name;
    return (
      <p class="muted" role="status">
        {t("friends.host_starts", { name })}
      </p>
    );
  }
  const open = roomState.players.filter((player) => player.is_open).length;
  return (
    <>
      <Problem reason={problem} />
      <Button
        class={open ? "large start" : "primary large floating start"}
        disabled={isBusy}
        onClick={() => run(() => room.ask(backend.start, { body: { bots: botLevel() } }))}
      >
        {open ? t("friends.start_with_bots", { count: open }) : t("friends.start")}
      </Button>
    </>
  );
}

function Leave() {
  const room = useRoom();
  const { run, problem } = useAction();
  const leave = () => room.ask(backend.leave).then(() => navigate("/"));
  return (
    <>
      <Problem reason={problem} />
      <Button onClick={() => run(leave)}>{t("friends.give_up_seat")}</Button>
    </>
  );
}
