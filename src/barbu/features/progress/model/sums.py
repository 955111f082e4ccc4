"""Adds results up. Games and wins compare across all rules, and points only within one scoring."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from barbu.features.progress import protocol
from barbu.features.progress.model.results import ContractResult, Result


class Dated(NamedTuple):
    played_at: float
    result: Result


def by_rules(games: Iterable[Dated]) -> list[protocol.RulesFigures]:
    """Sums up games that are given the latest first. Of a game's copies, the latest counts."""
    alike, seen = dict[str, list[Dated]](), set[str]()
    for game in games:
        if (identity := game.result["game"]) not in seen:
            seen.add(identity)
            alike.setdefault(game.result["scoring"], []).append(game)
    return [_figures(own) for own in alike.values()]


def _figures(games: Sequence[Dated]) -> protocol.RulesFigures:
    played_at, latest = games[0]
    sign = 1 if latest["winner"] == "highest" else -1
    lengths: dict[int, list[Dated]] = {}
    contracts: dict[str, list[ContractResult]] = {}
    for game in games:
        if game.result["may_be_best"]:
            lengths.setdefault(game.result["length"], []).append(game)
        for name, own in game.result["contracts"].items():
            contracts.setdefault(name, []).append(own)
    in_order = sorted(contracts.values(), key=lambda own: own[0]["place"])
    return {
        "key": latest["scoring"],
        "name": latest["rules_name"],
        "players": latest["players"],
        "winner": latest["winner"],
        "played_at": played_at,
        "games": len(games),
        "wins": sum(game.result["has_won"] for game in games),
        "bests": [_best(own, sign) for own in sorted(lengths.values(), key=len, reverse=True)],
        "contracts": [_averages(own, latest["players"] - 1, sign) for own in in_order],
    }


def _best(games: Sequence[Dated], sign: int) -> protocol.BestScore:
    played_at, best = max(games, key=lambda game: sign * game.result["total"])
    return {"deals": best["length"], "score": best["total"], "played_at": played_at}


def _averages(games: Sequence[ContractResult], rivals: int, sign: int) -> protocol.ContractPoints:
    deals = sum(each["deals"] for each in games)
    own = sum(each["own"] for each in games) / deals
    others = sum(each["others"] for each in games) / deals / rivals
    return {
        "name": games[0]["name"],
        "deals": deals,
        "own": round(own, 2),
        "others": round(others, 2),
        "lead": round(sign * (own - others), 2),
    }
