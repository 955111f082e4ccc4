import type { RoomState, RulesPage } from "../../backend";
import { t } from "../../shared/i18n";
import {
  Avatar,
  PageTitle,
  QrCode,
  Share,
  spacedCode,
  typedAddress,
  useSharedLink,
} from "../../shared/ui";

interface GatheringProps {
  id: string;
  roomState: RoomState;
  page: RulesPage;
}

/** Shows the way in, and who has come, while people sit down. */
export function Gathering({ id, roomState, page }: GatheringProps) {
  const { players, code, unready, rematch_by } = roomState;
  const path = `/table/${id}`;
  const { link, isKnown, isOnlyHere } = useSharedLink(path);
  const address = typedAddress(new URL("/", link).href);
  const call = roomState.has_free_seat ? "screen.scan_to_sit" : "screen.scan_to_come";
  return (
    <main class="tv-pair tv-gathering">
      <PageTitle text={page.name} class="tv-title" />
      <section class="tv-lead">
        <h2>{t(isOnlyHere ? "friends.invite" : call)}</h2>
        {isOnlyHere ? (
          <Share path={path} label={t("friends.link")} withQrCode={false} />
        ) : (
          <>
            <div class="qr">{isKnown && <QrCode link={link} />}</div>
            {code && <p>{t("screen.or_type", { address, button: t("home.ways.friends") })}</p>}
          </>
        )}
        {code && <p class="tv-code">{spacedCode(code)}</p>}
      </section>
      <section class="tv-board paper" style={{ "--lines": players.length }}>
        <p class="muted">
          {rematch_by ? t("friends.rematch_by", { name: rematch_by }) : t("friends.waiting")}
        </p>
        <ol aria-live="polite">
          {players.map((player, seat) => (
            <li key={seat} class={player.is_open ? "tv-who tv-free" : "tv-who"}>
              <Avatar player={player} />
              {player.is_open ? t("friends.open_seat") : player.name}
              {unready.includes(seat) && <small class="muted">{t("friends.unready")}</small>}
            </li>
          ))}
        </ol>
      </section>
    </main>
  );
}
