import { request } from "../api/http";
import { openTable } from "../api/tables";
import type { RulesPage } from "../api/types";
import { useAction } from "../api/useAction";
import { reviewPath } from "../coach/paths";
import { type Message, t } from "../i18n";
import { Link, navigate } from "../router";
import { settings } from "../settings";
import { Problem } from "../ui/controls";
import { Icon } from "../ui/Icon";
import { Upload } from "../ui/Upload";
import { chosenRules, suggestedRules } from "./choice";

const MOST_BYTES_SENT = 2_200_000;

export function Learn({ presets, isOffered }: { presets: RulesPage[]; isOffered?: boolean }) {
  const { run, problem, isBusy } = useAction();
  const learn = async () => {
    const chosen = chosenRules(presets);
    if (!chosen) return;
    const seats = ["me", ...Array<string>(chosen.players - 1).fill("casual")];
    const name = settings.value.name.trim() || t("home.default_name");
    navigate(`/table/${await openTable(chosen.rules.source, name, seats, { guided: true })}`);
  };
  return (
    <>
      <button
        type="button"
        class={isOffered ? "button learn offered" : "button learn"}
        disabled={isBusy}
        onClick={() => run(learn)}
      >
        <Icon name="bulb" />
        <span>
          {t("home.learn")} {isOffered && <small>{t("home.learn_help")}</small>}
        </span>
      </button>
      <Problem reason={problem} />
    </>
  );
}

/** The ways to play that are not the three main ones. */
export function Extras({ presets, withLearn }: { presets: RulesPage[]; withLearn: boolean }) {
  const daily = presets.find(({ id }) => id === settings.value.rules)?.id ?? suggestedRules();
  return (
    <div class="buttons extras">
      <Link to={`/daily/${daily}`} class="button">
        <Icon name="calendar" />
        {t("contest.kinds.daily")}
      </Link>
      {withLearn && <Learn presets={presets} />}
      <Upload
        label={t("review.upload")}
        mostBytes={MOST_BYTES_SENT}
        send={(body) => request<{ id: string; notes: Message[] }>("/reviews", { body })}
        onRead={({ id }) => navigate(reviewPath(id))}
      />
    </div>
  );
}
