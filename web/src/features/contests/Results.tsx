import { backend, type ContestState } from "../../backend";
import { plain, t } from "../../shared/i18n";
import { Problem, ReportName, useLoaded } from "../../shared/ui";

type Result = NonNullable<ContestState["results"]>[number];
/** `is_own` is null in the expert's row. */
type Row = Omit<Result, "is_own"> & { is_own: boolean | null };

export const aidNames = (aids: Result["aids"]) => aids.map((aid) => t(`contest.aids.${aid}`));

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
  const rows: Row[] = [...contest.results];
  if (typeof expert.value === "number") {
    const name = t("contest.expert");
    rows.push({ name, total: expert.value, is_own: null, is_late: false, aids: [] });
  }
  return (
    <>
      <h2>{t("contest.results")}</h2>
      <table class="options results">
        <tbody>
          {rows
            .sort((a, b) => Number(a.is_late) - Number(b.is_late) || sign * (b.total - a.total))
            .map(({ name, total, is_own, is_late, aids }, place) => (
              <tr key={place} class={is_own ? "current" : undefined}>
                <th scope="row">
                  {is_own === null ? <em>{name}</em> : name}
                  {name === null && <span class="muted">{t("contest.somebody")}</span>}
                  {is_late && <small class="muted"> · {t("contest.late")}</small>}
                  {aids.length > 0 && (
                    <small class="muted">
                      {" "}
                      · {t("contest.with_aids", { aids: aidNames(aids) })}
                    </small>
                  )}
                </th>
                <td class="number">{plain(total)}</td>
              </tr>
            ))}
        </tbody>
      </table>
      {rows.some((row) => row.name === null) && (
        <p class="muted small">{t("contest.somebody_help")}</p>
      )}
      {rows.some((row) => row.is_late) && <p class="muted small">{t("contest.late_help")}</p>}
      {expert.value === undefined && !expert.problem && (
        <p class="muted">{t("contest.expert_playing")}</p>
      )}
      <Problem reason={expert.problem} retry={expert.reload} />
      <ReportName
        kind="contest"
        id={contest.id}
        names={contest.results.flatMap(({ name, is_own }) => (name && !is_own ? name : []))}
      />
    </>
  );
}
