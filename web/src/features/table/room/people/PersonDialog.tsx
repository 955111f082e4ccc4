// All that can be done about another person at the table is in one dialog.
import "./people.css";
import { useContext, useEffect } from "preact/hooks";
import { backend, type RoomState } from "../../../../backend";
import { t } from "../../../../shared/i18n";
import {
  ActionButton,
  Avatar,
  Button,
  ConfirmButton,
  Dialog,
  IconButton,
  ReportButton,
} from "../../../../shared/ui";
import { guestsName } from "../guests/guests";
import { RoomContext, useRoom } from "../room";
import { isMuted, setMuted } from "./muted";

/** It shows nothing for a bot or for the reader. */
export function PersonButton({ who, name }: { who?: string | null; name: string }) {
  const room = useContext(RoomContext); // a lesson has none
  if (!room?.isOther(who)) return null;
  const label = t("person.about", { name });
  return <IconButton icon="more" label={label} onClick={() => room.choose({ who })} />;
}

export function PersonDialog({ stage }: { stage: "waiting" | "playing" | "over" }) {
  const room = useRoom();
  const [chosen, roomState] = [room.chosen.value, room.state.value];
  const who = chosen?.who;
  const said = room.chat.value.lines.filter((each) => each.who === who && each.kind === "said");
  const player = roomState?.players.find((each) => each.who === who);
  const guest = roomState?.guests.find((each) => each.who === who);
  const name = player?.name ?? (guest ? guestsName(guest) : said.at(-1)?.name);
  const close = () => room.choose(null);
  useEffect(() => void (name || close()), [name]);
  if (!who || !name || !roomState) return null;
  const line = said.find(({ id }) => id === chosen.line);
  const seat = roomState.players.findIndex((each) => each.who === who);
  const isFixed = player && (stage === "over" || (stage === "playing" && roomState.club));
  const fate = player && stage !== "over" ? stage : "watcher";
  return (
    <Dialog title={name} onClose={close}>
      <div class="person-shown">
        <Avatar player={{ name, portrait: (player ?? guest)?.portrait }} />
        {line ? (
          <q>
            <bdi>{line.text}</bdi>
          </q>
        ) : (
          <p class="muted">{t(isMuted(who) ? "person.muted_help" : "person.mute_help")}</p>
        )}
      </div>
      <div class="buttons">
        <Button icon="mute" onClick={() => setMuted(who, !isMuted(who))}>
          {t(isMuted(who) ? "person.unmute" : "person.mute")}
        </Button>
        {(line || !guest || guest.name) && (
          <ReportButton
            report={{ kind: "table", id: room.id, name: line?.name ?? name, line: line?.id }}
            text={line?.text}
          />
        )}
      </div>
      {room.isHost && (
        <div class="stack hosts-choices">
          {player && !player.is_held && !player.is_outside_bot && (
            <ActionButton
              icon="crown"
              act={() => room.ask(backend.handOnHost, { body: { seat } }).then(close)}
            >
              {t("person.make_host")}
            </ActionButton>
          )}
          {player && stage === "waiting" && (
            <ActionButton
              icon="close"
              act={() => room.ask(backend.arrangeSeats, freeing(roomState, seat)).then(close)}
            >
              {t("person.free_seat")}
            </ActionButton>
          )}
          {!isFixed && (
            <ConfirmButton
              icon="leave"
              class="bad"
              title={name}
              label={t("person.send_away")}
              act={() => room.ask(backend.sendAway, { who }).then(close)}
            >
              <p>{t(`person.sending.${fate}`)}</p>
              <p>{t("person.for_good")}</p>
            </ConfirmButton>
          )}
        </div>
      )}
    </Dialog>
  );
}

function freeing({ players, seating }: RoomState, freed: number) {
  const seats = players.map(
    ({ bot, is_open }, seat) => bot ?? (is_open || seat === freed ? "open" : seat),
  );
  return { body: { seating, seats } };
}
