import { backend } from "../../backend";
import { t } from "../../shared/i18n";
import { navigate } from "../../shared/router";
import { hasServer } from "../../shared/site";
import { Button, Link, Upload } from "../../shared/ui";
import { reviewPath } from "../coach/paths";
import { placePath } from "../learn/place";
import type { Choice } from "./new-game/choice";

const MOST_BYTES_SENT = 2_200_000;

export function Learn({ choice, isOffered }: { choice: Choice; isOffered?: boolean }) {
  return (
    <Button
      icon="bulb"
      class={isOffered ? "learn offered paper" : "learn"}
      onClick={() => navigate(placePath({ rules: choice.rules.id, players: choice.players }, 0))}
    >
      <span>
        {t("home.learn")} {isOffered && <small class="block muted">{t("home.learn_help")}</small>}
      </span>
    </Button>
  );
}

export function Extras({ choice, withLearn }: { choice: Choice; withLearn: boolean }) {
  return (
    <section class="extras">
      <h2>{t("home.more")}</h2>
      <div class="buttons">
        {withLearn && <Learn choice={choice} />}
        <Link icon="chart" to="/progress" class="button">
          {t("progress.title")}
        </Link>
        <Link icon="book" to={choice.rules.link.to} class="button">
          {t("home.the_rules")}
        </Link>
        <Link icon="tick" to="/principles" class="button">
          {t("drill.principles")}
        </Link>
        <Link icon="plus" to="/house" class="button">
          {t("house.make")}
        </Link>
        {hasServer && (
          <Link icon="shield" to="/club" class="button">
            {t("club.found")}
          </Link>
        )}
        <Upload
          label={t("review.upload")}
          mostBytes={MOST_BYTES_SENT}
          send={backend.uploadRecord}
          onRead={({ id }) => navigate(reviewPath(id))}
        />
      </div>
    </section>
  );
}
