import { backend } from "../backend";
import { inLanguage, language, t } from "../i18n";
import { pickedPortrait } from "../look/portraits";
import { navigate } from "../router";
import { usePresets } from "../rules/usePresets";
import { bookmark } from "../seats";
import { settings } from "../settings";
import {
  Button,
  Link,
  NameField,
  PageBar,
  PageTitle,
  Pending,
  Problem,
  Segments,
  useAction,
  useLoaded,
} from "../ui";
import { Results } from "./Results";

/** The way into a challenge or, with `isDaily`, into today's deal of the preset with this `id`. */
export function ContestScreen(props: { id: string; isDaily?: boolean }) {
  const preset = props.isDaily && props.id;
  const found = useLoaded(props.id, () =>
    preset
      ? backend.readDaily({ preset_id: preset })
      : backend.readContest({ contest_id: props.id }),
  );
  const { run, problem, isBusy } = useAction();
  const contest = found.value;
  if (!contest || found.problem) return <Pending {...found} />;
  const { id, kind, own, setter, closes_at: closing } = contest;
  const enter = (event: Event) => {
    event.preventDefault();
    void run(async () => {
      const name = settings.value.name.trim() || t("home.default_name");
      const body = { name, portrait: pickedPortrait() };
      const table = await backend.enterContest({ contest_id: id, body });
      if (!own) bookmark(table.id, 0);
      navigate(`/table/${table.id}`);
    });
  };
  const time = new Date((closing ?? 0) * 1000).toLocaleTimeString(language(), {
    timeStyle: "short",
  });
  return (
    <main class="page narrow">
      <PageBar />
      <form class="sheet paper stack contest" onSubmit={enter}>
        <PageTitle text={t(`contest.kinds.${kind}`)} />
        {preset ? <Presets chosen={preset} /> : <h2>{inLanguage(contest.rules_name)}</h2>}
        <p>
          {setter
            ? t("contest.challenge_help", { ...setter })
            : t("contest.daily_help", { count: contest.deal_count })}{" "}
          {t(`board.${contest.winner}`)}
        </p>
        <p class="muted">
          {contest.finished > 0 && t("contest.finished", { count: contest.finished })}{" "}
          {preset && t("contest.next", { time })}
        </p>
        {!own && <NameField isNeeded />}
        <Results key={id} contest={contest} />
        <Problem reason={problem} />
        {own?.is_over ? (
          <Link to={`/table/${own.table}`} class="button">
            {t("contest.own_game")}
          </Link>
        ) : (
          <Button type="submit" class="primary large start" disabled={isBusy}>
            {t(own ? "contest.carry_on" : "home.play")}
          </Button>
        )}
      </form>
    </main>
  );
}

function Presets({ chosen }: { chosen: string }) {
  const presets = usePresets();
  return (
    <Segments
      label={t("home.rules")}
      isLabelUnseen
      options={presets.value?.map(({ id }) => id) ?? []}
      value={chosen}
      name={(id) => presets.value?.find((each) => each.id === id)?.name}
      onChange={(id) => navigate(`/daily/${id}`, { replace: true })}
    />
  );
}
