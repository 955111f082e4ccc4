import { backend, type RoomState } from "../../../backend";
import { t } from "../../../shared/i18n";
import { ActionButton, PortraitChoice, Problem, useAction } from "../../../shared/ui";
import { nameAt } from "./guests/guests";
import { useRoom } from "./room";

export function OwnSeat({ roomState }: { roomState: RoomState }) {
  const room = useRoom();
  const { run, problem } = useAction();
  const { seat: own, players } = roomState;
  if (own === null) return null;
  const heirs = players.flatMap(({ bot, is_open, is_held }, seat) =>
    bot || is_open || is_held || seat === own ? [] : [seat],
  );
  return (
    <div class="own-seat">
      <details class="more">
        <summary>{t("friends.change_portrait")}</summary>
        <PortraitChoice
          place={0}
          name={nameAt(roomState, own)}
          onPick={(portrait) => run(() => room.ask(backend.setPortrait, { body: { portrait } }))}
        />
      </details>
      {room.isHost && heirs.length > 0 && (
        <details class="more">
          <summary>{t("friends.hand_on")}</summary>
          <div class="buttons">
            {heirs.map((seat) => (
              <ActionButton key={seat} act={() => room.ask(backend.handOnHost, { body: { seat } })}>
                {t("friends.make_host", { name: nameAt(roomState, seat) })}
              </ActionButton>
            ))}
          </div>
        </details>
      )}
      <Problem reason={problem} />
    </div>
  );
}
