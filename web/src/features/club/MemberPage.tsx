import { backend, type ContractAverage, type MemberSeason } from "../../backend";
import { inLanguage, t } from "../../shared/i18n";
import { Link, PageBar, PageTitle, Pending, useLoaded } from "../../shared/ui";
import { rulesName } from "../home/listed";
import { TrendChart } from "../scores/Chart";
import { Figures } from "./fields";
import { clubPath } from "./paths";
import { COLUMNS } from "./Standings";
import { day, decimal, nameOf } from "./words";

const FIRST_RATING = 1000;

export function MemberPage({ club, id, season }: { club: string; id: string; season?: number }) {
  const loaded = useLoaded(`${season}`, () =>
    backend.readMember({ club_id: club, member_id: id, season }),
  );
  const member = loaded.value;
  if (!member) return <Pending {...loaded} />;
  const { games, wins, rating, mean_place, history } = member;
  const figures = { games, wins, place: decimal(mean_place ?? 0, 2), rating };
  return (
    <main class="page club">
      <PageBar to={clubPath(club, "standings", member.season)} label={t("club.tabs.standings")} />
      <PageTitle text={nameOf(member)} />
      {games ? (
        <>
          <section class="sheet paper stack">
            <dl class="key-figures">
              {COLUMNS.map((column) => (
                <div key={column}>
                  <dt class="muted">{t(`club.columns.${column}`)}</dt>
                  <dd>{figures[column]}</dd>
                </div>
              ))}
            </dl>
            <TrendChart
              values={[FIRST_RATING, ...history.map(({ rating }) => rating)]}
              ends={[...new Set([history[0], history.at(-1)].map((each) => day(each?.at ?? 0)))]}
              caption={t("club.rating_history")}
            />
          </section>
          <Averages contracts={member.contracts} />
          {member.rivals.length > 0 && <HeadToHead club={club} member={member} />}
        </>
      ) : (
        <p class="muted">{t("club.no_games")}</p>
      )}
    </main>
  );
}

function Averages({ contracts }: { contracts: ContractAverage[] }) {
  return (
    <section class="sheet paper stack">
      <h2>{t("club.by_contract")}</h2>
      {[...new Set(contracts.map(rulesName))].map((rules) => (
        <Figures key={rules} columns={[rules, t("club.deals"), t("club.average")]}>
          {contracts
            .filter((each) => rulesName(each) === rules)
            .map(({ name, deals, average }, order) => (
              <tr key={order}>
                <th scope="row">{inLanguage(name)}</th>
                <td>{deals}</td>
                <td class="number">{decimal(average)}</td>
              </tr>
            ))}
        </Figures>
      ))}
    </section>
  );
}

const OUTCOMES = ["ahead", "level", "behind"] as const;

function HeadToHead({ club, member }: { club: string; member: MemberSeason }) {
  return (
    <section class="sheet paper stack">
      <h2>{t("club.head_to_head")}</h2>
      <Figures columns={[t("club.against"), ...OUTCOMES.map((each) => t(`club.outcomes.${each}`))]}>
        {member.rivals.map((rival) => (
          <tr key={rival.member}>
            <th scope="row">
              <Link to={clubPath(club, "member", rival.member ?? "", member.season)}>
                {nameOf(rival)}
              </Link>
            </th>
            <td class={rival.ahead > rival.behind ? "number good" : undefined}>{rival.ahead}</td>
            <td>{rival.level}</td>
            <td class={rival.behind > rival.ahead ? "number bad" : undefined}>{rival.behind}</td>
          </tr>
        ))}
      </Figures>
    </section>
  );
}
