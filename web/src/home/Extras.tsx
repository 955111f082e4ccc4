import { backend, type RulesPage } from "../backend";
import { reviewPath } from "../coach/paths";
import { t } from "../i18n";
import { navigate } from "../router";
import { suggestedRules } from "../rules/choice";
import { openTable } from "../seats";
import { settings } from "../settings";
import { hasServer } from "../site";
import { Button, Link, Problem, Upload, useAction } from "../ui";
import { chosenRules } from "./choice";

const MOST_BYTES_SENT = 2_200_000;

export function Learn({ presets, isOffered }: { presets: RulesPage[]; isOffered?: boolean }) {
  const { run, problem, isBusy } = useAction();
  const learn = async () => {
    const chosen = chosenRules(presets);
    if (!chosen) return;
    const seats = ["me", ...Array<string>(chosen.players - 1).fill("casual")];
    const name = settings.value.name.trim() || t("home.default_name");
    navigate(
      `/table/${await openTable({ rules: chosen.rules.source, name, seats, guided: true })}`,
    );
  };
  return (
    <>
      <Button
        icon="bulb"
        class={isOffered ? "learn offered" : "learn"}
        disabled={isBusy}
        onClick={() => run(learn)}
      >
        <span>
          {t("home.learn")} {isOffered && <small>{t("home.learn_help")}</small>}
        </span>
      </Button>
      <Problem reason={problem} />
    </>
  );
}

/** The ways to play that are not the three main ones. */
export function Extras({ presets, withLearn }: { presets: RulesPage[]; withLearn: boolean }) {
  const daily = presets.find(({ id }) => id === settings.value.rules)?.id ?? suggestedRules();
  return (
    <div class="buttons extras">
      {hasServer && (
        <Link icon="calendar" to={`/daily/${daily}`} class="button">
          {t("contest.kinds.daily")}
        </Link>
      )}
      {withLearn && <Learn presets={presets} />}
      <Upload
        label={t("review.upload")}
        mostBytes={MOST_BYTES_SENT}
        send={(body) => backend.uploadRecord({ body })}
        onRead={({ id }) => navigate(reviewPath(id))}
      />
    </div>
  );
}
