import { useState } from "preact/hooks";
import { isOnDevice } from "../backend";
import { dateAndTime, t } from "../i18n";
import { hasServer } from "../site";
import { Button, Icon, IconButton, Link, removeWithUndo } from "../ui";
import { dotted } from "./choice";
import { isOver, isWon, type Listed, progress, result, rulesName } from "./listed";

const SHOWN_AT_FIRST = 3;

interface GameListProps {
  title: string;
  games: Listed[];
  onRemoved(id: string): void;
}

export function GameList({ title, games, onRemoved }: GameListProps) {
  const [showsAll, setShowsAll] = useState(false);
  if (!games.length) return null;
  return (
    <section class="game-list">
      <h2>{title}</h2>
      <ul>
        {(showsAll ? games : games.slice(0, SHOWN_AT_FIRST)).map((game) => (
          <li key={game.id} class="game">
            <Link to={game.path}>
              <span>
                <strong>{rulesName(game)}</strong> <Tags game={game} />{" "}
                {!game.is_damaged && <small>{(isOver(game) ? result : progress)(game)}</small>}
                <small class="muted ellipsis">
                  {dotted(
                    dateAndTime(game.played_at * 1000),
                    game.people.length > 1 && game.people.map((n) => game.players[n]).join(", "),
                  )}
                </small>
              </span>
              {isWon(game) && <Icon name="crown" />}
            </Link>
            <RemoveButton game={game} onRemoved={onRemoved} />
          </li>
        ))}
      </ul>
      {!showsAll && games.length > SHOWN_AT_FIRST && (
        <Button onClick={() => setShowsAll(true)}>
          {t("home.show_all", { count: games.length })}
        </Button>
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

export function RemoveButton({ game, onRemoved }: { game: Listed; onRemoved(id: string): void }) {
  const text = t("home.removed", { name: rulesName(game) });
  const remove = () =>
    removeWithUndo(game.id, text, () => game.forget().then(() => onRemoved(game.id)));
  return <IconButton icon="bin" label={t("home.forget")} onClick={remove} />;
}
