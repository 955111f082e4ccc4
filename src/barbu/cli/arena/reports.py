"""The arena's results, as tables and as JSON."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from typing import Any

from barbu.bots.arena import Estimate, Match, Result, counted, mean_edge
from barbu.bots.league import Results, standings
from barbu.cli.output import print_table
from barbu.errors import printable

_MOST_COLUMNS = 6  # of rivals; more are listed one match to a row


def match_as_data(match: Match, results: Sequence[Result]) -> dict[str, Any]:
    rows = [
        {"contract": result.contract, "boards": result.boards, "share": result.share}
        | _flat("score", result.score)
        | _flat("edge", result.edge)
        | {"edge_unit": "percent" if result.share else "points"}
        | _flat("win_rate", result.win_rate)
        for result in results
    ]
    head = {"rules": match.setup.rules.id, "players": match.setup.player_count}
    overall = mean_edge(counted(results))
    return (
        head
        | {"bot": match.bot, "against": match.against, "seed": match.seed, "results": rows}
        | _flat("edge", overall)
    )


def print_match(match: Match, results: Sequence[Result]) -> None:
    setup, first = match.setup, results[0]
    print(f"{printable(match.bot)} against {setup.player_count - 1} × {printable(match.against)}")
    _print_boards(match, first)
    rows = [
        [
            result.contract or "whole game",
            f"{result.share:.1f}",
            _shown(result.score),
            _shown(result.edge, "%" if result.share else " points"),
        ]
        for result in results
    ]
    in_percent = [result for result in results if result.share]
    footer = ["mean", "", "", _shown(mean_edge(in_percent), "%")] if len(in_percent) > 1 else None
    print_table(["Contract", "Even share", "Score", "Edge"], rows, text_columns=1, footer=footer)
    if first.win_rate:
        print(f"\nWon {_shown(first.win_rate, '%')} of its games.")


def league_as_data(results: Results, labels: Mapping[str, str]) -> dict[str, Any]:
    ranking = [
        {"bot": each.bot, "name": labels[each.bot]}
        | _flat("edge", each.edge)
        | _flat("lead", each.lead)
        | {"edge_unit": "percent" if _is_in_percent(results) else "points"}
        for each in standings(results)
    ]
    return {"ranking": ranking, "matches": [match_as_data(*each) for each in results.items()]}


def print_league(results: Results, labels: Mapping[str, str]) -> None:
    ranking, unit = standings(results), "%" if _is_in_percent(results) else ""
    match, (first, *_) = next(iter(results.items()))
    print(f"Each bot against {match.setup.player_count - 1} copies of each rival")
    _print_boards(match, first)
    rows = [
        [str(place), labels[bot], _shown(edge, unit), _shown(lead) if lead else ""]
        for place, (bot, edge, lead) in enumerate(ranking, 1)
    ]
    title = "Edge" if unit else "Edge in points"
    print_table(["#", "Bot", title, "Lead over the next"], rows, text_columns=2)
    print()
    bots = [each.bot for each in ranking]
    cells = {(m.bot, m.against): _shown(mean_edge(counted(each))) for m, each in results.items()}
    met = dict.fromkeys(match.against for match in results)
    rivals = [each for each in dict.fromkeys([*bots, *met]) if each in met]
    if len(rivals) > _MOST_COLUMNS:
        pairs = ((bot, rival) for bot in bots for rival in rivals if (bot, rival) in cells)
        rows = [[labels[bot], labels[rival], cells[bot, rival]] for bot, rival in pairs]
        print_table(["Bot", "Against", title], rows, text_columns=2)
    else:
        rows = [[labels[bot], *(cells.get((bot, each), "") for each in rivals)] for bot in bots]
        print_table(["Edge against", *map(labels.__getitem__, rivals)], rows, text_columns=1)


def _is_in_percent(results: Results) -> bool:
    return any(result.share for each in results.values() for result in each)


def _print_boards(match: Match, first: Result) -> None:
    what = "deals a contract" if first.contract else "games"
    print(f"{match.setup.rules.title()}: {first.boards} {what}, each from every seat\n")


def _flat(name: str, estimate: Estimate | None) -> dict[str, Any]:
    return {name: estimate.mean, f"{name}_error": estimate.error} if estimate else {}


def _shown(estimate: Estimate, unit: str = "") -> str:
    error = "?" if estimate.error is None else f"{estimate.error:.1f}"
    return f"{estimate.mean:.1f}{unit} ± {error}"
