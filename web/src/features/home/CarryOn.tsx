import { plain, t } from "../../shared/i18n";
import { Avatar, Icon, Link } from "../../shared/ui";
import { Tags } from "./GameList";
import { progress, rulesName, yourTurn } from "./listed";
import { RemoveButton, type RemoveProps } from "./RemoveButton";
import { useStanding } from "./useStanding";

/** The large card of the most pressing game that is not over. */
export function CarryOn({ game, onRemoval }: RemoveProps) {
  const { players, totals, turn } = useStanding(game);
  const mover = players[turn ?? -1];
  const isOwnTurn = mover && turn === game.seat && !game.is_passed_round;
  const theirs = mover ? t("home.their_turn", { name: mover.name }) : t("home.carry_on");
  return (
    <section class="carry-on paper game" aria-label={t("home.unfinished")}>
      <Link to={game.path} class="stack">
        <span class="carry-on-title">
          <strong>{rulesName(game)}</strong> <Tags game={game} />{" "}
          <small class="muted">{progress(game)}</small>
        </span>
        <span class="standing">
          {players.map(
            (player, seat) =>
              player.name && (
                <span key={seat} class={seat === turn ? "to-play" : undefined}>
                  <Avatar player={player} />
                  <small class="whole-name">{player.name}</small>{" "}
                  <span class="number">
                    {totals && !game.is_waiting && plain(totals[seat] ?? 0)}
                  </span>{" "}
                </span>
              ),
          )}
        </span>
        <span class="row whose-turn">
          <span class="ellipsis">{isOwnTurn ? yourTurn(game) : theirs}</span>
          <Icon name="next" />
        </span>
      </Link>
      <RemoveButton game={game} onRemoval={onRemoval} />
    </section>
  );
}
