import "./menu.css";
import { isOnDevice } from "../../../backend";
import { t } from "../../../shared/i18n";
import {
  Button,
  DeliberateButton,
  Dialog,
  type IconName,
  Link,
  SettingsForm,
} from "../../../shared/ui";
import { Explained } from "../../coach/Options";
import { originPath, reviewPath } from "../../coach/paths";
import { lastStudyPath } from "../../coach/study";
import { FromThisDevice } from "../../player/Switching";
import { RulesText } from "../../rules/RulesText";
import { contractOf } from "../../rules/words";
import { ScoreBoard } from "../../scores/ScoreBoard";
import { SeatList } from "../felt/Seat";
import { LastTrick } from "../felt/Trick";
import { returnFocusToPlay } from "../play/focus";
import type { HintState } from "../play/Hint";
import type { Director } from "../playback/director";
import { ClubLink } from "../room/ClubLink";
import { RoomPanel } from "../room/RoomPanel";
import { useRoom } from "../room/room";
import { ShuffleCheck } from "../room/ShuffleCheck";
import { type GameProps, hasReview, isFromStudy } from "../words";
import { Explanation } from "./Explanation";
import { Recap } from "./Recap";

export type Panel = keyof typeof TITLES | "rules" | "contract";

const TITLES = {
  menu: "table.menu",
  settings: "settings.title",
  scores: "board.title",
  seats: "table.seats",
  hint: "hint.title",
  last_trick: "table.last_trick",
  room: "friends.company",
  switching: "switching.title",
  shuffles: "shuffles.title",
  recap: "slow.recap",
} as const;

interface PanelProps extends GameProps {
  panel: Panel;
  hint: HintState;
  director: Director;
  onOpen(panel: Panel | null): void;
}

export function OpenPanel(props: PanelProps) {
  const { panel, table, page, onOpen } = props;
  const { advice, naming } = props.hint;
  const name = panel === "rules" ? page.name : contractOf(page, table.deal.contract)?.name;
  return (
    <Dialog
      key={panel}
      title={panel === "rules" || panel === "contract" ? (name ?? "") : t(TITLES[panel])}
      action={panel === "recap" ? t("table.understood") : undefined}
      onClose={() => onOpen(null)}
    >
      {panel === "menu" && <Menu {...props} />}
      {panel === "settings" && (
        <>
          <SettingsForm />
          <p class="muted small keys">{t("table.keys")}</p>
        </>
      )}
      {panel === "scores" && <ScoreBoard table={table} page={page} />}
      {panel === "seats" && <SeatList table={table} />}
      {panel === "hint" && advice && (
        <Explained advice={advice} naming={naming} winner={table.winner} withFigures />
      )}
      {panel === "rules" && <RulesText page={page} level={3} />}
      {panel === "contract" && <Explanation table={table} page={page} />}
      {panel === "last_trick" && <LastTrick table={table} />}
      {panel === "recap" && <Recap table={table} page={page} />}
      {panel === "room" && <RoomPanel />}
      {panel === "switching" && <FromThisDevice table={table.id} />}
      {panel === "shuffles" && <ShuffleCheck table={table} />}
    </Dialog>
  );
}

function Menu({ table, director, onOpen }: PanelProps) {
  const room = useRoom();
  const origin = table.occasion?.origin;
  const isSeated = table.seat !== null;
  const link = (to: keyof typeof TITLES | "rules", icon: IconName) => (
    <Button icon={icon} onClick={() => onOpen(to)}>
      {t(to === "rules" ? "home.rules" : TITLES[to])}
    </Button>
  );
  const finish = () => {
    void director.finishDeal();
    returnFocusToPlay();
    onOpen(null);
  };
  return (
    <>
      <div class="table-menu">
        {room.state.value?.can_finish && (
          <DeliberateButton icon="skip" onClick={finish}>
            {t("finish.action")}
          </DeliberateButton>
        )}
        {link("rules", "book")}
        {(origin || hasReview(table)) && (
          <Link
            icon="chart"
            to={origin ? originPath(origin, table.seat) : reviewPath(table.id)}
            class="button"
          >
            {t(origin ? "review.back_to_review" : "review.open_deals")}
          </Link>
        )}
        {isFromStudy(table) && (
          <Link icon="cards" to={lastStudyPath()} class="button">
            {t("analysis.back")}
          </Link>
        )}
        {isSeated && room.state.value?.is_slow && link("recap", "calendar")}
        {room.isShared && link("room", "people")}
        {(isSeated || room.isPassedRound) && !isOnDevice(table.id) && link("switching", "phone")}
        {table.occasion?.kind !== "daily" && link("shuffles", "shield")}
      </div>
      <div class="table-menu">
        {link("settings", "settings")}
        <ClubLink />
        <Link icon="home" to="/" class="button">
          {t("app.home")}
        </Link>
      </div>
      {!isFromStudy(table) && (
        <p class="muted small">{t(origin ? "review.not_kept" : "table.saved")}</p>
      )}
    </>
  );
}
