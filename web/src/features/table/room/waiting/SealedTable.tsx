// Nobody may watch a sealed table, but somebody whose device is gone can still ask for their seat.
import { useEffect, useState } from "preact/hooks";
import type { Message } from "../../../../backend";
import { describe, t } from "../../../../shared/i18n";
import { guestsToken } from "../../../../shared/seats";
import { Offline, PageBar, PageTitle, Pending, useLoaded } from "../../../../shared/ui";
import { ClubLink } from "../ClubLink";
import { useLetIn } from "../guests/useLetIn";
import { SeatRecovery } from "../guests/Watching";
import { Room, RoomContext } from "../room";

interface SealedProps {
  id: string;
  reason: Message;
  onLetIn(): void;
}

export function SealedTable(props: SealedProps) {
  const found = useLoaded(props.id, async () => ({ token: await guestsToken(props.id) }));
  if (!found.value) return <Pending {...found} />;
  return <Outside {...props} token={found.value.token} />;
}

function Outside({ id, reason, token, onLetIn }: SealedProps & { token: string | null }) {
  const [room] = useState(
    () => new Room({ table: { id, seq: 0, seat: null }, token, people: [] }, onLetIn, true),
  );
  useEffect(() => () => room.close(), []);
  const roomState = room.state.value;
  useLetIn(room, true, onLetIn);
  return (
    <RoomContext.Provider value={room}>
      <main class="page narrow">
        <PageBar />
        <PageTitle text={t("friends.company")} class="unseen" />
        <p class="sheet paper">{describe(reason)}</p>
        {roomState?.seat === null && <SeatRecovery roomState={roomState} />}
        <ClubLink />
      </main>
      <Offline {...room.connection.value} />
    </RoomContext.Provider>
  );
}
