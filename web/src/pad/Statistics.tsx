import { request } from "../api/http";
import type { RulesPage } from "../api/types";
import { useLoaded } from "../api/useLoaded";
import { language, t } from "../i18n";
import { Names } from "../scores/ScoreBoard";
import { Problem } from "../ui/controls";
import { scoresOf } from "./Board";
import type { Career, PadState } from "./types";

export function Statistics({ pad, page }: { pad: PadState; page: RulesPage }) {
  const found = useLoaded(`${pad.rev}`, () => request<Career[]>(`/pads/${pad.id}/statistics`));
  if (!found.value) return <Problem reason={found.problem} retry={found.reload} />;
  const careers = found.value;
  const rounded = (average?: number) =>
    average?.toLocaleString(language(), { maximumFractionDigits: 1 }).replace("-", "−") ?? "–";
  return (
    <table class="board statistics">
      <caption>{t("pad.statistics_help")}</caption>
      <Names scores={scoresOf(pad)} corner={t("board.contract")} />
      <tbody>
        <tr class="current">
          <th scope="row">{t("pad.wins")}</th>
          {careers.map(({ name, wins, games }) => (
            <td key={name} class="number">
              {wins}/{games}
            </td>
          ))}
        </tr>
        {page.contracts.map(({ id, name }) => (
          <tr key={id}>
            <th scope="row">{name}</th>
            {careers.map((career) => (
              <td key={career.name}>{rounded(career.averages[id])}</td>
            ))}
          </tr>
        ))}
      </tbody>
    </table>
  );
}
