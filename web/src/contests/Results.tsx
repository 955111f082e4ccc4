import { backend, type ContestState } from "../backend";
import { plain, t } from "../i18n";
import { Problem, useLoaded } from "../ui";

export function ContestResults({ id }: { id: string }) {
  const found = useLoaded(id, () => backend.readContest({ contest_id: id }));
  if (!found.value) return <Problem reason={found.problem} retry={found.reload} />;
  return (
    found.value.results && (
      <section class="sheet paper stack">
        <Results contest={found.value} />
      </section>
    )
  );
}

async function expertsTotal({ id, kind, results }: ContestState): Promise<number | null> {
  while (kind === "daily" && results) {
    const { total } = await backend.readExpertsResult({ contest_id: id });
    if (total !== null) return total;
  }
  return null;
}

export function Results({ contest }: { contest: ContestState }) {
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
