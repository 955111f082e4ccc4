import "../drills/drills.css";
import "./progress.css";
import { backend } from "../../backend";
import { t } from "../../shared/i18n";
import { navigate } from "../../shared/router";
import { Link, PageBar, PageTitle, Upload } from "../../shared/ui";
import { reviewPath } from "../coach/paths";
import { CourtRecord } from "../court/CourtRecord";
import { PrincipleIndex } from "../drills/Principles";
import { OwnFigures } from "./OwnFigures";
import { OwnProgress } from "./OwnProgress";

const MOST_BYTES_SENT = 2_200_000;

/** All that the coach offers: how the player does, their games' reviews, and what to practise. */
export function CoachScreen() {
  return (
    <main class="page drills coach-page">
      <PageBar />
      <div class="row spread coach-head">
        <PageTitle text={t("home.coach")} />
        <Link icon="cards" to="/analysis" class="button primary">
          {t("analysis.ask")}
        </Link>
      </div>
      <div class="own-columns">
        <OwnFigures />
        <OwnProgress />
      </div>
      <div class="buttons">
        <Link icon="again" to="/drills" class="button">
          {t("drill.own")}
        </Link>
        <Upload
          label={t("review.upload")}
          mostBytes={MOST_BYTES_SENT}
          send={backend.uploadRecord}
          onRead={({ id }) => navigate(reviewPath(id))}
        />
      </div>
      <CourtRecord />
      <PrincipleIndex />
    </main>
  );
}
