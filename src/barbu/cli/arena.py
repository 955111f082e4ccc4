from __future__ import annotations

from collections.abc import Sequence
from functools import partial
from itertools import chain, count
from pathlib import Path
from typing import Annotated, Any

import typer

from barbu.bots.arena import WHOLE_GAMES, Estimate, Match, Result, mean_edge, run_match
from barbu.cli.output import (
    RULES_HELP,
    AsJson,
    NamedCodePage,
    print_json,
    print_table,
    progress_bar,
    rules_from,
)
from barbu.cli.records import save_record, saving_faults
from barbu.errors import BarbuError, printable
from barbu.rules.contract_reader import read_contract_id
from barbu.rules.fields import Field
from barbu.rules.setup import set_up

_USUAL_DEALS = 100
_MOST_BOARDS = 100_000


def arena(
    rules: Annotated[str, typer.Option(help=RULES_HELP)] = "dujardin",
    bot: Annotated[str, typer.Option(help="A level, or your own as file.py:Class.")] = "strong",
    against: Annotated[str, typer.Option(help="The bot in all the other seats.")] = "casual",
    players: Annotated[int | None, typer.Option(help="By default, the rules' usual count.")] = None,
    contract: Annotated[str | None, typer.Option(help="By default, each in turn.")] = None,
    deals: Annotated[
        int | None, typer.Option(min=1, max=_MOST_BOARDS, help="For each contract; 100 by default.")
    ] = None,
    games: Annotated[
        int | None, typer.Option(min=1, max=_MOST_BOARDS, help="Play whole games instead of deals.")
    ] = None,
    seed: Annotated[int, typer.Option(help="The same seed plays the same match.")] = 0,
    jobs: Annotated[int | None, typer.Option(min=1, help="By default, one for each core.")] = None,
    code_page: NamedCodePage = None,
    as_json: AsJson = False,
    out: Annotated[Path | None, typer.Option(help="A folder for the records of all play.")] = None,
) -> None:
    """Measure a bot in duplicate: each deal or game is played with it in every seat."""
    loaded = rules_from(rules, "en", code_page)
    match = Match(
        set_up(loaded, loaded.default_players if players is None else players), bot, against, seed
    )
    contracts: Sequence[str | None] = list(dict.fromkeys(loaded.play))
    if games and (deals or contract):
        raise BarbuError("cli.games_or_deals")
    if games:
        contracts = [WHOLE_GAMES]
    elif contract is not None:
        contracts = [read_contract_id(Field(contract, "--contract", BarbuError), loaded.play)]
    boards = games or deals or _USUAL_DEALS
    keep = partial(_save, out) if out else None
    with saving_faults(out), progress_bar("Playing", boards * len(contracts)) as advance:
        results = run_match(match, contracts, boards, jobs, advance, keep)
    if as_json:
        print_json(_as_data(match, results))
    else:
        _print_results(match, results)


def _save(folder: Path, name: str, record: dict[str, Any]) -> None:
    save_record(record, folder, chain([name], (f"{name}-{number}" for number in count(2))))


def _as_data(match: Match, results: Sequence[Result]) -> dict[str, Any]:
    def flat(name: str, estimate: Estimate | None) -> dict[str, Any]:
        return {name: estimate.mean, f"{name}_error": estimate.error} if estimate else {}

    rows = [
        {"contract": result.contract, "boards": result.boards, "share": result.share}
        | flat("score", result.score)
        | flat("edge", result.edge)
        | {"edge_unit": "percent" if result.share else "points"}
        | flat("win_rate", result.win_rate)
        for result in results
    ]
    head = {"rules": match.setup.rules.id, "players": match.setup.player_count}
    overall = mean_edge([result for result in results if result.share] or results)
    return (
        head
        | {"bot": match.bot, "against": match.against, "seed": match.seed, "results": rows}
        | flat("edge", overall)
    )


def _print_results(match: Match, results: Sequence[Result]) -> None:
    def shown(estimate: Estimate, unit: str = "") -> str:
        error = "?" if estimate.error is None else f"{estimate.error:.1f}"
        return f"{estimate.mean:.1f}{unit} ± {error}"

    setup, first = match.setup, results[0]
    what = "deals a contract" if first.contract else "games"
    print(f"{printable(match.bot)} against {setup.player_count - 1} × {printable(match.against)}")
    print(f"{setup.rules.title()}: {first.boards} {what}, each from every seat\n")
    rows = [
        [
            result.contract or "whole game",
            f"{result.share:.1f}",
            shown(result.score),
            shown(result.edge, "%" if result.share else " points"),
        ]
        for result in results
    ]
    in_percent = [result for result in results if result.share]
    footer = ["mean", "", "", shown(mean_edge(in_percent), "%")] if len(in_percent) > 1 else None
    print_table(["Contract", "Even share", "Score", "Edge"], rows, text_columns=1, footer=footer)
    if first.win_rate:
        print(f"\nWon {shown(first.win_rate, '%')} of its games.")
