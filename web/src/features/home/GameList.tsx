import { useState } from "preact/hooks";
import { isOnDevice } from "../../backend";
import { dateAndTime, t } from "../../shared/i18n";
import { hasServer } from "../../shared/site";
import { Button, Icon, Link } from "../../shared/ui";
import {
  isOver,
  isWon,
  type Listed,
  peopleOf,
  progress,
  result,
  rulesName,
  yourTurn,
} from "./listed";
import { dotted } from "./new-game/choice";
import { RemoveButton, type RemoveProps } from "./RemoveButton";
import type { Games } from "./useGames";

const SHOWN_AT_FIRST = 3;
const AT_LEAST_MORE = 20;

interface GameListProps extends Games {
  title: string;
  onRemoval: RemoveProps["onRemoval"];
}

export function GameList({ title, games, hasMore, load, onRemoval }: GameListProps) {
  const [asked, setAsked] = useState(SHOWN_AT_FIRST);
  const shown = Math.max(asked, games.filter((game) => game.is_own_turn).length);
  const showMore = () => {
    const count = shown + Math.max(shown, AT_LEAST_MORE);
    setAsked(count);
    load(count + 1); // one game may be shown above the list
  };
  if (!games.length) return null;
  return (
    <section class="game-list">
      <h2>{title}</h2>
      <ul>
        {games.slice(0, shown).map((game) => (
          <li key={game.id} class="game">
            <Link to={game.path}>
              <span>
                <strong>{rulesName(game)}</strong> <Tags game={game} />{" "}
                {game.is_own_turn && <small class="own-turn">{yourTurn(game)}</small>}
                {!game.is_damaged && <small>{(isOver(game) ? result : progress)(game)}</small>}
                <small class="muted ellipsis">
                  {dotted(dateAndTime(game.played_at * 1000), peopleOf(game))}
                </small>
              </span>
              {isWon(game) && <Icon name="crown" />}
            </Link>
            <RemoveButton game={game} onRemoval={onRemoval} />
          </li>
        ))}
      </ul>
      {(games.length > shown || hasMore) && (
        <Button onClick={showMore}>{t("home.show_more")}</Button>
      )}
    </section>
  );
}

export function Tags({ game }: { game: Listed }) {
  return (
    <>
      {game.tag && <em class="tag">{game.tag}</em>}{" "}
      {hasServer && isOnDevice(game.id) && <em class="tag">{t("device.tag")}</em>}{" "}
      {game.is_damaged && <em class="tag">{t("home.damaged")}</em>}
    </>
  );
}
