import { backend } from "../../backend";
import { t } from "../../shared/i18n";
import { Link, PageBar, PageTitle, Pending, Problem, ReportName, usePolled } from "../../shared/ui";
import { OfferedRules } from "../house/SharedRules";
import { ClubSettings } from "./ClubSettings";
import { JoinClub } from "./Joining";
import { Lobby } from "./Lobby";
import { Members } from "./Members";
import { NewNight } from "./nights/NewNight";
import { clubPath } from "./paths";
import { StandingsTab } from "./Standings";

const POLL_MS = 5000;
const TABS = ["play", "standings", "members", "settings"] as const;

interface ClubPageProps {
  id: string;
  section?: string;
  item?: string;
}

export function ClubPage({ id, section, item }: ClubPageProps) {
  const loaded = usePolled(id, () => backend.readClub({ club_id: id }), POLL_MS);
  const { value: club, reload } = loaded;
  if (!club || loaded.problem?.code === "club.unknown") return <Pending {...loaded} />;
  const isOrganiser = club.own?.is_organiser;
  if (section === "join") return <JoinClub club={club} member={item} onJoined={reload} />;
  if (section === "rules" && club.rules) {
    return <OfferedRules id={JSON.stringify(club.rules)} read={async () => club.rules} />;
  }
  if (section === "night" && isOrganiser) return <NewNight club={club} />;
  const tabs = TABS.filter((each) => each !== "settings" || isOrganiser);
  const tab = tabs.find((each) => each === section) ?? "play";
  return (
    <main class="page club">
      <PageBar />
      <PageTitle text={club.name} />
      <nav class="segments tabs unprinted" aria-label={club.name}>
        {tabs.map((each) => (
          <Link
            key={each}
            to={each === "play" ? clubPath(id) : clubPath(id, each)}
            aria-current={each === tab ? "page" : undefined}
          >
            {t(`club.tabs.${each}`)}
          </Link>
        ))}
      </nav>
      <Problem reason={loaded.problem} retry={reload} />
      {tab === "play" && <Lobby club={club} onChanged={reload} />}
      {tab === "standings" && <StandingsTab club={club} season={Number(item) || undefined} />}
      {tab === "members" && <Members club={club} onChanged={reload} />}
      {tab === "settings" && <ClubSettings club={club} onChanged={reload} />}
      {(tab === "members" || !club.own) && (
        <ReportName kind="club" id={id} names={[club, ...club.members].map(({ name }) => name)} />
      )}
    </main>
  );
}
