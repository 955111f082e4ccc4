from __future__ import annotations

import secrets
from pathlib import Path
from typing import Annotated, Any

import typer

from barbu.bots.match import one_a_seat, play_out, seat_bots, seat_names
from barbu.cli.output import RULES_HELP, AsJson, NamedCodePage, print_json, print_table, rules_from
from barbu.cli.records import numbered, save_record, saving_faults
from barbu.engine.game import Game
from barbu.errors import printable
from barbu.rules.setup import set_up


def simulate(
    rules: Annotated[str, typer.Option(help=RULES_HELP)] = "dujardin",
    players: Annotated[int | None, typer.Option(help="By default, one for each bot named.")] = None,
    bots: Annotated[
        str,
        typer.Option(help="One level for all seats, or one a seat: casual,random,file.py:Class"),
    ] = "casual",
    games: Annotated[int, typer.Option(min=1, max=1_000_000, help="How many games.")] = 1,
    seed: Annotated[int | None, typer.Option(help="The same seed plays the same games.")] = None,
    out: Annotated[Path | None, typer.Option(help="A folder for one record a game.")] = None,
    code_page: NamedCodePage = None,
    as_json: AsJson = False,
) -> None:
    """Let bots play whole games."""
    loaded = rules_from(rules, "en", code_page)
    levels = [level.strip() for level in bots.split(",")]
    if players is None:
        players = len(levels) if len(levels) > 1 else loaded.default_players
    levels = one_a_seat(levels, set_up(loaded, players).player_count)
    names = seat_names(levels)
    seed = secrets.randbelow(10**9) if seed is None else seed
    results = []
    for number in range(games):
        game_seed = seed * 1_000_000 + number
        with saving_faults(out):
            game = play_out(Game.new(loaded, names, game_seed), seat_bots(levels, game_seed))
        result: dict[str, Any] = {"totals": game.totals, "winners": game.winners}
        if out:
            result["record"] = str(save_record(game.to_record(), out, numbered("game", number + 1)))
        results.append(result)

    seats = range(len(levels))
    means = [sum(result["totals"][seat] for result in results) / games for seat in seats]
    wins = [sum(seat in result["winners"] for result in results) for seat in seats]
    if as_json:
        head = {"rules": loaded.id, "bots": levels, "seed": seed}
        print_json(head | {"mean_totals": means, "wins": wins, "games": results})
        return
    print(f"{loaded.title()}: {games} game{'s' * (games != 1)}, seed {seed}\n")
    rows = [
        [str(seat), printable(levels[seat]), f"{means[seat]:.1f}", str(wins[seat])]
        for seat in seats
    ]
    print_table(["Seat", "Bot", "Mean total", "Wins"], rows, text_columns=2)
