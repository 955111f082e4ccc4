import { useState } from "preact/hooks";
import { backend, type RoomState } from "../../../backend";
import { t } from "../../../shared/i18n";
import { Button, Dialog, PortraitChoice, Problem, useAction } from "../../../shared/ui";
import { FromThisDevice } from "../../player/Switching";
import { nameAt } from "./guests/guests";
import { useRoom } from "./room";

export function OwnSeat({ roomState }: { roomState: RoomState }) {
  const room = useRoom();
  const { run, problem } = useAction();
  if (roomState.seat === null) return null;
  return (
    <div class="own-seat">
      <details class="more">
        <summary>{t("friends.change_portrait")}</summary>
        <PortraitChoice
          place={0}
          name={nameAt(roomState, roomState.seat)}
          onPick={(portrait) => run(() => room.ask(backend.setPortrait, { body: { portrait } }))}
        />
      </details>
      <Problem reason={problem} />
    </div>
  );
}

/** Lets somebody who is seated go on elsewhere, on a page that has no menu. */
export function SwitchAway() {
  const { id } = useRoom();
  const [isOpen, setOpen] = useState(false);
  return (
    <>
      <Button icon="phone" onClick={() => setOpen(true)}>
        {t("switching.title")}
      </Button>
      {isOpen && (
        <Dialog title={t("switching.title")} onClose={() => setOpen(false)}>
          <FromThisDevice table={id} />
        </Dialog>
      )}
    </>
  );
}
