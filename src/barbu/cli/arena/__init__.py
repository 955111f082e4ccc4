from __future__ import annotations

from collections.abc import Sequence
from functools import partial
from itertools import permutations
from pathlib import Path
from typing import Annotated

import typer

from barbu.bots.arena import WHOLE_GAMES, Match, Watcher, run_match
from barbu.bots.faults import BotFault
from barbu.bots.league import run_league
from barbu.bots.levels import make
from barbu.cli.arena import keeping, reports
from barbu.cli.arena.entries import bots_of, entries, is_folder, labels_of
from barbu.cli.output import (
    RULES_HELP,
    AsJson,
    Jobs,
    NamedCodePage,
    print_error,
    print_json,
    progress_bar,
    rules_from,
)
from barbu.cli.records import save_fault, saving_faults
from barbu.cli.tidy import DealsCsv, DecisionsCsv, Layout, open_sheets
from barbu.errors import BarbuError
from barbu.rules.contract_reader import read_contract_id
from barbu.rules.fields import Field
from barbu.rules.model import Rules
from barbu.rules.setup import set_up

_USUAL_BOT, _USUAL_RIVAL = "strong", "casual"
_USUAL_DEALS = 100
_MOST_BOARDS = 100_000


def arena(
    named: Annotated[
        list[str] | None, typer.Argument(metavar="[BOT]...", help="The same as --bot.")
    ] = None,
    rules: Annotated[str, typer.Option(help=RULES_HELP)] = "dujardin",
    bot: Annotated[
        list[str] | None,
        typer.Option(
            help="A level, one of the court, file.py:Class or a folder of bots; by default strong. "
            "Several play a round robin."
        ),
    ] = None,
    against: Annotated[
        str | None,
        typer.Option(help="The bot in all the other seats. For a single bot, casual by default."),
    ] = None,
    players: Annotated[int | None, typer.Option(help="By default, the rules' usual count.")] = None,
    contract: Annotated[str | None, typer.Option(help="By default, each in turn.")] = None,
    deals: Annotated[
        int | None, typer.Option(min=1, max=_MOST_BOARDS, help="For each contract; 100 by default.")
    ] = None,
    games: Annotated[
        int | None, typer.Option(min=1, max=_MOST_BOARDS, help="Play whole games instead of deals.")
    ] = None,
    seed: Annotated[int, typer.Option(help="The same seed plays the same match.")] = 0,
    jobs: Jobs = None,
    code_page: NamedCodePage = None,
    as_json: AsJson = False,
    out: Annotated[Path | None, typer.Option(help="A folder for the records of all play.")] = None,
    deals_csv: DealsCsv = None,
    decisions_csv: DecisionsCsv = None,
) -> None:
    """Measure bots in duplicate: each deal or game is played with the bot in every seat."""
    loaded = rules_from(rules, "en", code_page)
    setup = set_up(loaded, loaded.default_players if players is None else players)
    if games and (deals or contract):
        raise BarbuError("cli.games_or_deals")
    contracts = [WHOLE_GAMES] if games else _contracts(loaded, contract)
    boards = games or deals or _USUAL_DEALS
    errors: list[BarbuError] = []

    def leave_out(error: BarbuError) -> None:
        if isinstance(error, BotFault):
            save_fault(error, out)
        errors.append(error)
        print_error(error)

    given = entries([*(named or ()), *(bot or ())] or [_USUAL_BOT])
    is_league = len(given) > 1 or is_folder(given[0])
    matches = [Match(setup, *pair, seed) for pair in _pairs(bots_of(given, leave_out), against)]
    labels = labels_of([name for match in matches for name in (match.bot, match.against)])
    layout = Layout(deals_csv, decisions_csv, leading=keeping.COLUMNS)
    steps = len(matches) * len(contracts) * boards
    with open_sheets(layout) as sheets, progress_bar("Playing", steps) as advance:
        describe = keeping.Describer(labels, layout, bool(out), is_league).describe
        is_kept = out or deals_csv or decisions_csv
        watcher = Watcher(describe, partial(keeping.keep, out, sheets)) if is_kept else None
        if is_league:
            results = run_league(matches, contracts, boards, jobs, advance, leave_out, watcher)
        else:
            with saving_faults(out):
                single = run_match(matches[0], contracts, boards, jobs, advance, watcher)
    if not is_league and as_json:
        print_json(reports.match_as_data(matches[0], single))
    elif not is_league:
        reports.print_match(matches[0], single)
    elif as_json:
        head = {"rules": loaded.id, "players": setup.player_count, "seed": seed}
        faults = {"errors": list(map(str, errors))}
        print_json(head | reports.league_as_data(results, labels) | faults)
    elif results:
        reports.print_league(results, labels)
    raise typer.Exit(bool(errors))


def _contracts(rules: Rules, named: str | None) -> Sequence[str | None]:
    if named is None:
        return list(dict.fromkeys(rules.play))
    return [read_contract_id(Field(named, "--contract", BarbuError), rules.play)]


def _pairs(bots: Sequence[str], against: str | None) -> list[tuple[str, str]]:
    """Each bot with its rival. With none named, several bots meet one another both ways."""
    if against is None and len(bots) > 1:
        return list(permutations(bots, 2))
    rival = _USUAL_RIVAL if against is None else against
    make(rival)
    return [(bot, rival) for bot in bots]
