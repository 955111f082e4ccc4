import { backend, type RoomState, type RulesPage } from "../../../../backend";
import { faceOf, isMember, MEMBERS, strengthOf } from "../../../../shared/court";
import { language, t } from "../../../../shared/i18n";
import { IconButton, Problem, Segments, useAction } from "../../../../shared/ui";
import { Person } from "../Person";
import { useRoom } from "../room";

/** A place is the seat where a person sits now, a bot, or "open". */
type Place = number | string;

/** Lists the seats in order of play, and lets the host change them. */
export function SeatingPlan({ roomState, page }: { roomState: RoomState; page: RulesPage }) {
  const room = useRoom();
  const { run, problem } = useAction();
  const { isHost } = room;
  const places = roomState.players.map(
    ({ bot, is_open }, seat): Place => bot ?? (is_open ? "open" : seat),
  );
  const arrange = (seats: Place[]) =>
    void run(() =>
      room.ask(backend.arrangeSeats, {
        body: { seating: roomState.seating, seats },
        lang: language(),
      }),
    );
  const put = (seat: number, place: Place) =>
    arrange(places.map((old, n) => (n === seat ? place : old)));
  const moveUp = (seat: number) => {
    const above = (seat + places.length - 1) % places.length;
    arrange(places.map((old, n) => places[n === seat ? above : n === above ? seat : n] ?? old));
  };
  const people = places.filter((place) => typeof place === "number").length;
  const counts = page.players.filter((count) => count >= people);

  return (
    <>
      <ol class="people" aria-live="polite">
        {roomState.players.map(({ name, bot }, seat) => (
          <Person key={seat} roomState={roomState} seat={seat} showsReady={!!roomState.rematch_by}>
            {isHost && places[seat] !== seat && (
              <select
                class="text-input"
                aria-label={t("friends.seat_for", { seat: seat + 1 })}
                value={places[seat]}
                onChange={(event) => put(seat, event.currentTarget.value)}
              >
                <option value="open">{t("friends.a_friend")}</option>
                {MEMBERS.map((member, step) => (
                  <option key={member} value={member}>
                    {step + 1}. {faceOf(member).name}
                  </option>
                ))}
                {bot && !isMember(bot) && <option value={bot}>{strengthOf(bot)}</option>}
              </select>
            )}
            {isHost && places[seat] === seat && (
              <IconButton
                icon="up"
                label={t("friends.move_up", { name })}
                onClick={() => moveUp(seat)}
              />
            )}
          </Person>
        ))}
      </ol>
      {isHost && counts.length > 1 && (
        <Segments
          label={t("friends.seats")}
          options={counts}
          value={places.length}
          name={String}
          onChange={(count) => arrange(resized(places, count))}
        />
      )}
      <Problem reason={problem} />
    </>
  );
}

/** Adds open seats, or takes away open seats and then bots, but never people. */
function resized(places: Place[], count: number): Place[] {
  const kept = [...places, ...Array<Place>(Math.max(count - places.length, 0)).fill("open")];
  while (kept.length > count) {
    const open = kept.lastIndexOf("open");
    kept.splice(open >= 0 ? open : kept.findLastIndex((place) => typeof place === "string"), 1);
  }
  return kept;
}
