import { useState } from "preact/hooks";
import type { ClubState, GameInPlay, NightSummary } from "../../backend";
import { inLanguage, type Text, t } from "../../shared/i18n";
import { Button, Icon, Link } from "../../shared/ui";
import { rulesName } from "../home/listed";
import { dotted } from "../home/new-game/choice";
import { NewPad, NewTable } from "./NewGames";
import { clubPath, gameLink } from "./paths";
import { day, nightTitle } from "./words";

export function Lobby({ club }: { club: ClubState }) {
  const [open, setOpen] = useState<"table" | "pad" | null>(null);
  const past = club.nights.filter((night) => night.is_over);
  const onClose = () => setOpen(null);
  return (
    <>
      <NightsInPlay club={club} />
      {club.own ? (
        <div class="tiles">
          <Button icon="people" class="tile" onClick={() => setOpen("table")}>
            {t("club.open_table")}
          </Button>
          <Button icon="board" class="tile" onClick={() => setOpen("pad")}>
            {t("home.ways.pad")}
          </Button>
          {club.own.is_organiser && (
            <Link icon="calendar" to={clubPath(club.id, "night")} class="button tile">
              {t("night.new")}
            </Link>
          )}
        </div>
      ) : (
        <p class="muted">{t("club.visiting")}</p>
      )}
      <section class="game-list">
        <h2>{t("club.open_tables")}</h2>
        {!club.games.length && <p class="muted">{t("club.no_tables")}</p>}
        <ul>
          {club.games
            .toSorted((a, b) => freeSeats(b) - freeSeats(a))
            .map((game) => (
              <GameRow key={game.id} club={club} game={game} />
            ))}
        </ul>
      </section>
      {past.length > 0 && (
        <section class="game-list">
          <h2>{t("night.past")}</h2>
          <ul>
            {past.map((night) => (
              <li key={night.id}>
                <Link to={clubPath(club.id, "night", night.id)}>
                  <span>
                    <strong>{nightTitle(night)}</strong> <small>{aboutNight(night)}</small>
                  </span>
                </Link>
              </li>
            ))}
          </ul>
        </section>
      )}
      {club.rules && (
        <Link icon="book" to={clubPath(club.id, "rules")} class="button">
          {t("club.own_rules", { name: inLanguage(club.rules.name as Text) || t("page.unnamed") })}
        </Link>
      )}
      {open === "table" && <NewTable club={club} onClose={onClose} />}
      {open === "pad" && <NewPad club={club} onClose={onClose} />}
    </>
  );
}

export function NightsInPlay({ club, since = 0 }: { club: ClubState; since?: number }) {
  const nights = club.nights.filter((night) => !night.is_over && night.at > since);
  return (
    <>
      {nights.map((night) => (
        <Link
          key={night.id}
          to={clubPath(club.id, "night", night.id)}
          class="row spread tonight paper"
        >
          <span>
            <strong>{nightTitle(night)}</strong> <em class="tag">{t("night.in_play")}</em>
            <small class="block">{aboutNight(night)}</small>
          </span>
          <Icon name="next" />
        </Link>
      ))}
    </>
  );
}

export const aboutNight = (night: NightSummary): string =>
  dotted(day(night.at), rulesName(night), t("night.people", { count: night.people }));

const freeSeats = (game: GameInPlay) => game.players.filter((name) => !name).length;

function GameRow({ club, game }: { club: ClubState; game: GameInPlay }) {
  const free = freeSeats(game);
  const progress = t("table.deal_of", { deal: game.deals_done + 1, all: game.deal_count });
  const tag = free ? t("club.free_seats", { count: free }) : game.kind === "pad" && t("pad.tag");
  return (
    <li>
      <Link {...gameLink(game, club.id)}>
        <span>
          <strong>{rulesName(game)}</strong> {tag && <em class="tag">{tag}</em>}
          <small>{game.is_waiting ? t("friends.waiting") : progress}</small>
          <small class="muted ellipsis">{game.players.filter(Boolean).join(", ")}</small>
        </span>
      </Link>
    </li>
  );
}
