import "./guests.css";
import { backend, type RoomState } from "../../../../backend";
import { t } from "../../../../shared/i18n";
import { ActionButton, Avatar, Problem, useAction } from "../../../../shared/ui";
import { isMuted } from "../people/muted";
import { PersonButton } from "../people/PersonDialog";
import type { Question } from "../question";
import { useRoom } from "../room";
import { botsSeats, guestsName, nameAt, seatQuestion } from "./guests";

/** Asks whether to let somebody in, in a dialog or on a page that has no prompt to ask it in. */
export function SeatQuestion() {
  const question = seatQuestion(useRoom());
  if (!question) return null;
  return (
    <div key={question.text} class="paper seat-question">
      <p role="alert">{question.text}</p>
      <Answers question={question} />
    </div>
  );
}

export function Answers({ question }: { question: Question }) {
  return (
    <div class="replies">
      {question.answers.map(({ label, send }, place) => (
        <ActionButton key={label} class={place ? "" : "primary"} act={send}>
          {label}
        </ActionButton>
      ))}
    </div>
  );
}

/** Lists the watchers who have given a name or asked for a seat. The host can hand each a bot's seat. */
export function GuestList({ roomState }: { roomState: RoomState }) {
  const room = useRoom();
  const { run, problem } = useAction();
  const guests = roomState.guests
    .filter((each) => each.seat !== null || (each.is_connected && (each.name || each.outcome)))
    .map((each) => ({ ...each, name: guestsName(each), hasName: !!each.name }));
  const seats = room.isHost ? botsSeats(roomState) : [];
  const give = (guest: number, choice: string) =>
    run(() =>
      room.ask(backend.giveSeat, { guest, body: { seat: choice ? Number(choice) : null } }),
    );
  if (!guests.length) return null;
  return (
    <>
      <ul class="people">
        {guests.map(({ id, who, name, hasName, portrait, seat, is_promised }) => (
          <li key={id} class="person guest">
            <Avatar player={{ name, portrait }} />
            <span class="person-name">
              <strong class="ellipsis">{name}</strong>
              <small class="muted">
                {is_promised
                  ? t("guests.from_next_deal", { bot: nameAt(roomState, seat) })
                  : t("guests.watcher")}
                {isMuted(who) && ` · ${t("person.muted")}`}
              </small>
            </span>
            <PersonButton who={who} name={name} />
            {hasName && seats.length > 0 && (
              <select
                class="text-input"
                aria-label={t("guests.seat_for", { name })}
                value={is_promised ? `${seat}` : ""}
                onChange={(event) => give(id, event.currentTarget.value)}
              >
                <option value="">{t(is_promised ? "guests.no_seat" : "guests.give_seat")}</option>
                {seats.map((each) => (
                  <option key={each} value={each}>
                    {t("guests.in_place_of", { bot: nameAt(roomState, each) })}
                  </option>
                ))}
              </select>
            )}
          </li>
        ))}
      </ul>
      <Problem reason={problem} />
    </>
  );
}
