import { useState } from "preact/hooks";
import { backend, type ClubState, type Standings } from "../../backend";
import { language, t } from "../../shared/i18n";
import { navigate } from "../../shared/router";
import {
  ActionButton,
  Button,
  Dialog,
  Download,
  IconButton,
  Link,
  Problem,
  Select,
  usePolled,
} from "../../shared/ui";
import { Figures, LONGEST_TITLE, TextForm } from "./fields";
import { SeasonGames } from "./games/SeasonGames";
import { clubPath } from "./paths";
import { day, decimal, nameOf, seasonName } from "./words";

const POLL_MS = 5000;

export const COLUMNS = ["games", "wins", "place", "rating"] as const;

export function StandingsTab({ club, season }: { club: ClubState; season?: number }) {
  const club_id = club.id;
  const loaded = usePolled(`${season}`, () => backend.readStandings({ club_id, season }), POLL_MS);
  const [isEditing, setEditing] = useState(false);
  const { value } = loaded;
  const shown = value?.seasons.find(({ number }) => number === value.season);
  if (!value || !shown) return <Problem reason={loaded.problem} retry={loaded.reload} />;
  return (
    <>
      <section class="sheet paper stack standings">
        <header class="row spread">
          <div>
            <h2>{seasonName(shown)}</h2>
            <p class="muted small">{t("club.since", { day: day(shown.started_at) })}</p>
          </div>
          {club.own?.is_organiser && (
            <span class="unprinted">
              <IconButton
                icon="pen"
                label={t("club.edit_season")}
                onClick={() => setEditing(true)}
              />
            </span>
          )}
        </header>
        {value.seasons.length > 1 && (
          <div class="unprinted">
            <Select
              label={t("club.season")}
              options={value.seasons}
              value={shown}
              name={seasonName}
              onChange={({ number }) =>
                navigate(clubPath(club_id, "standings", number), { replace: true })
              }
            />
          </div>
        )}
        <Problem reason={loaded.problem} retry={loaded.reload} />
        <Table club={club} {...value} />
        <p class="muted small">{t("club.rating_help")}</p>
        <div class="buttons unprinted">
          <Button icon="printer" onClick={() => print()}>
            {t("club.print")}
          </Button>
          <Download
            label={t("club.csv")}
            load={() => backend.exportStandings({ club_id, season, lang: language() })}
          />
        </div>
      </section>
      <SeasonGames key={value.season} club={club} standings={value} onChanged={loaded.reload} />
      {isEditing && (
        <EditSeason
          {...{ club_id, ...value }}
          saved={seasonName(shown)}
          onChanged={loaded.reload}
          onClose={() => setEditing(false)}
        />
      )}
    </>
  );
}

function Table({ club, standings, ranks, season }: Standings & { club: ClubState }) {
  return (
    <Figures
      columns={["", t("club.columns.name"), ...COLUMNS.map((each) => t(`club.columns.${each}`))]}
    >
      {standings.map((line, order) => (
        <tr key={line.member} class={line.member === club.own?.member ? "mine" : undefined}>
          <td>{ranks[order]}</td>
          <th scope="row">
            <Link to={clubPath(club.id, "member", line.member, season)}>{nameOf(line)}</Link>
          </th>
          <td>{line.games}</td>
          <td>{line.wins}</td>
          <td>{line.mean_place === null ? "–" : decimal(line.mean_place, 2)}</td>
          <td class="number">{line.games ? line.rating : "–"}</td>
        </tr>
      ))}
    </Figures>
  );
}

interface EditProps extends Standings {
  club_id: string;
  saved: string;
  onChanged(): void;
  onClose(): void;
}

function EditSeason(props: EditProps) {
  const { club_id, season: number, seasons, standings, saved, onChanged, onClose } = props;
  const rename = async (name: string) => {
    await backend.renameSeason({ club_id, number, body: { name } });
    onChanged();
    onClose();
  };
  const takeBack = async () => {
    await backend.takeSeasonBack({ club_id, number });
    navigate(clubPath(club_id, "standings", number - 1), { replace: true });
    onClose();
  };
  return (
    <Dialog title={t("club.edit_season")} onClose={onClose}>
      <TextForm
        label={t("club.season_name")}
        action={t("club.save")}
        most={LONGEST_TITLE}
        saved={saved}
        save={rename}
      />
      {number > 1 && number === seasons.length && !standings.some(({ games }) => games) && (
        <ActionButton icon="undo" act={takeBack}>
          {t("club.take_season_back")}
        </ActionButton>
      )}
    </Dialog>
  );
}
