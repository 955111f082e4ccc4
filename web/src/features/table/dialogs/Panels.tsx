// What the player can open over the table.
import { isOnDevice } from "../../../backend";
import { t } from "../../../shared/i18n";
import type { IconName } from "../../../shared/ui";
import { Button, Dialog, Link, SettingsForm } from "../../../shared/ui";
import { originPath, reviewPath } from "../../coach/paths";
import { RulesText } from "../../rules/RulesText";
import { contractOf } from "../../rules/words";
import { ScoreBoard } from "../../scores/ScoreBoard";
import { LastTrick } from "../felt/Trick";
import { FinishDeal } from "../play/FinishDeal";
import { ClubLink } from "../room/ClubLink";
import { PrivateLink } from "../room/MovingSeat";
import { RoomPanel } from "../room/RoomPanel";
import { useRoom } from "../room/room";
import { ShuffleCheck } from "../room/ShuffleCheck";
import { hasReview } from "../words";
import { Explanation, type TableProps } from "./Briefing";
import { Recap } from "./Recap";

export type Panel =
  | "menu"
  | "scores"
  | "rules"
  | "contract"
  | "last_trick"
  | "room"
  | "private_link"
  | "shuffles"
  | "recap";

interface PanelProps extends TableProps {
  panel: Panel;
  onOpen(panel: Panel | null): void;
  onFinish(): void;
}

export function OpenPanel({ panel, table, page, onOpen, onFinish }: PanelProps) {
  const titles = {
    menu: t("table.menu"),
    scores: t("board.title"),
    rules: page.name,
    contract: contractOf(page, table.deal.contract)?.name ?? "",
    last_trick: t("table.last_trick"),
    room: t("friends.company"),
    private_link: t("friends.private_link"),
    shuffles: t("shuffles.title"),
    recap: t("slow.recap"),
  };
  const room = useRoom();
  const isShared = room.state.value?.is_shared;
  const origin = table.occasion?.origin;
  const link = (to: Panel, icon: IconName) => (
    <Button icon={icon} onClick={() => onOpen(to)}>
      {to === "rules" ? t("home.rules") : titles[to]}
    </Button>
  );
  return (
    <Dialog
      key={panel}
      title={titles[panel]}
      action={panel === "recap" ? t("table.understood") : undefined}
      onClose={() => onOpen(null)}
    >
      {panel === "scores" && <ScoreBoard table={table} page={page} />}
      {panel === "rules" && <RulesText page={page} level={3} />}
      {panel === "contract" && <Explanation table={table} page={page} withBasics />}
      {panel === "last_trick" && <LastTrick table={table} />}
      {panel === "recap" && <Recap table={table} page={page} />}
      {panel === "room" && <RoomPanel />}
      {panel === "private_link" && <PrivateLink />}
      {panel === "shuffles" && <ShuffleCheck table={table} />}
      {panel === "menu" && (
        <>
          <FinishDeal
            table={table}
            onFinish={() => {
              onFinish();
              onOpen(null);
            }}
          />
          <div class="buttons">
            <Link icon="home" to="/" class="button">
              {t("app.home")}
            </Link>
            <ClubLink />
            {link("rules", "book")}
            {origin && (
              <Link icon="chart" to={originPath(origin, table.seat)} class="button">
                {t("review.back_to_review")}
              </Link>
            )}
            {!origin && hasReview(table) && (
              <Link icon="chart" to={reviewPath(table.id)} class="button">
                {t("review.open_deals")}
              </Link>
            )}
            {room.state.value?.is_slow && table.seat !== null && link("recap", "calendar")}
            {isShared && link("room", "people")}
          </div>
          <p class="muted">{t(origin ? "review.not_kept" : "table.saved")}</p>
          <SettingsForm />
          <div class="buttons">
            {table.seat !== null &&
              !room.isPassedRound &&
              !isOnDevice(table.id) &&
              link("private_link", "phone")}
            {table.occasion?.kind !== "daily" && link("shuffles", "shield")}
          </div>
          <p class="muted keys">{t("table.keys")}</p>
        </>
      )}
    </Dialog>
  );
}
