// The daily deal and challenges: the way in, and the comparison afterwards.
import { request } from "../api/http";
import { bookmark, savedGames } from "../api/tables";
import type { RulesPage } from "../api/types";
import { useAction } from "../api/useAction";
import { useLoaded } from "../api/useLoaded";
import { NameField } from "../home/NameField";
import { inLanguage, language, plain, t } from "../i18n";
import { Link, navigate } from "../router";
import { settings } from "../settings";
import { PageTitle, Problem, Segments } from "../ui/controls";
import { PageBar, Pending } from "../ui/PageBar";
import type { Contest } from "./types";

/** `path` is the contest's, under /api. */
export function ContestScreen({ path, preset }: { path: string; preset?: string }) {
  const found = useLoaded(path, () => savedGames().then(() => request<Contest>(path)));
  const { run, problem, isBusy } = useAction();
  const contest = found.value;
  if (!contest || found.problem) return <Pending {...found} />;
  const { id, kind, own, setter, closes_at: closing } = contest;
  const enter = (event: Event) => {
    event.preventDefault();
    void run(async () => {
      const body = { name: settings.value.name.trim() || t("home.default_name") };
      const table = await request<{ id: string }>(`/contests/${id}/entries`, { body });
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
            ? t("contest.challenge_help", setter)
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
          <button type="submit" class="button primary large start" disabled={isBusy}>
            {t(own ? "contest.carry_on" : "home.play")}
          </button>
        )}
      </form>
    </main>
  );
}

function Presets({ chosen }: { chosen: string }) {
  const presets = useLoaded(language(), () => request<RulesPage[]>(`/rules?lang=${language()}`));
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

export function ContestResults({ id }: { id: string }) {
  const found = useLoaded(id, () => request<Contest>(`/contests/${id}`));
  if (!found.value) return <Problem reason={found.problem} retry={found.reload} />;
  return (
    found.value.results && (
      <section class="sheet paper stack">
        <Results contest={found.value} />
      </section>
    )
  );
}

async function expertsTotal({ id, kind, results }: Contest): Promise<number | null> {
  while (kind === "daily" && results) {
    const { total } = await request<{ total: number | null }>(`/contests/${id}/expert`);
    if (total !== null) return total;
  }
  return null;
}

function Results({ contest }: { contest: Contest }) {
  const expert = useLoaded(contest.id, () => expertsTotal(contest));
  if (!contest.results) return null;
  const sign = contest.winner === "highest" ? 1 : -1;
  const benchmark =
    typeof expert.value === "number" ? { name: t("contest.expert"), total: expert.value } : null;
  const rows = [...contest.results, ...(benchmark ? [{ ...benchmark, is_own: null }] : [])];
  return (
    <>
      <h2>{t("contest.results")}</h2>
      <table class="options results">
        <tbody>
          {rows
            .sort((a, b) => sign * (b.total - a.total))
            .map(({ name, total, is_own }, place) => (
              <tr key={place} class={is_own ? "current" : undefined}>
                <th scope="row">{is_own === null ? <em>{name}</em> : name}</th>
                <td class="number">{plain(total)}</td>
              </tr>
            ))}
        </tbody>
      </table>
      {expert.value === undefined && !expert.problem && (
        <p class="muted">{t("contest.expert_playing")}</p>
      )}
      <Problem reason={expert.problem} retry={expert.reload} />
    </>
  );
}
