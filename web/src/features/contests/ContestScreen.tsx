import "./contests.css";
import { backend, type ContestState } from "../../backend";
import { inLanguage, language, t } from "../../shared/i18n";
import { pickedPortrait } from "../../shared/look/portraits";
import { navigate } from "../../shared/router";
import { bookmark } from "../../shared/seats";
import { ownName } from "../../shared/settings";
import {
  Button,
  Link,
  NameField,
  Pending,
  Problem,
  Segments,
  SheetPage,
  submitted,
  useAction,
  useLoaded,
} from "../../shared/ui";
import { usePresets } from "../rules/usePresets";
import { aidNames, Results } from "./Results";

export function ContestScreen(props: { id: string; isDaily?: boolean; sender?: string }) {
  const { id, isDaily, sender } = props;
  const found = useLoaded(`${id} ${sender}`, () =>
    isDaily
      ? backend.readDaily({ preset_id: id })
      : backend.readContest({ contest_id: id, sender }),
  );
  const contest = found.value;
  if (!contest && !isDaily) return <Pending {...found} />;
  return (
    <SheetPage kind="narrow contest" title={t(`contest.kinds.${contest?.kind ?? "daily"}`)}>
      {isDaily ? <Presets chosen={id} /> : contest && <h2>{inLanguage(contest.rules_name)}</h2>}
      {contest ? (
        <Entrance key={contest.id} contest={contest} />
      ) : found.problem ? (
        <Problem reason={found.problem} retry={found.reload} />
      ) : (
        <progress aria-label={t("contest.kinds.daily")} />
      )}
    </SheetPage>
  );
}

function Entrance({ contest }: { contest: ContestState }) {
  const { run, problem, isBusy } = useAction();
  const { id, kind, own, setter, sender, setters_aids: aids, closes_at: closing } = contest;
  const enter = async () => {
    const body = { name: ownName(), portrait: pickedPortrait() };
    const table = await backend.enterContest({ contest_id: id, body, lang: language() });
    if (!own) bookmark(table.id, 0);
    navigate(`/table/${table.id}`);
  };
  const isClosed = (closing ?? 0) * 1000 < Date.now();
  const time = new Date((closing ?? 0) * 1000).toLocaleTimeString(language(), {
    timeStyle: "short",
  });
  return (
    <form class="stack" onSubmit={submitted(() => run(enter))}>
      {sender && (
        <p>
          <strong>{t("contest.passed_on", { ...sender })}</strong>
        </p>
      )}
      <p>
        {setter
          ? t("contest.challenge_help", { ...setter })
          : t("contest.daily_help", { count: contest.deal_count })}{" "}
        {t(`board.${contest.winner}`)}
      </p>
      {setter && aids.length > 0 && (
        <p>{t("contest.setters_aids", { name: setter.name, aids: aidNames(aids) })}</p>
      )}
      <p class="muted">
        {contest.finished > 0 && t("contest.finished", { count: contest.finished })}{" "}
        {kind === "daily" && (isClosed ? t("contest.closed") : t("contest.next", { time }))}
      </p>
      {!own && <NameField isNeeded />}
      <Results contest={contest} />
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
