"""The costliest rules that are within the limits, for tests and for the benchmark."""

from __future__ import annotations

from typing import Any

import barbu
from barbu.rules.cards import CARDS
from barbu.rules.loading import RulesSource

SHAPES = ("chain", "diamond", "complete")


def nested_salads(count: int = 40, shape: str = "chain", **keys: Any) -> dict[str, Any]:
    """Each contract scores every card and trick, and combines the last one, two or all before."""
    points = dict.fromkeys(map(str, CARDS), 1) | {f"trick_{n}": 1 for n in range(1, 9)}
    points |= dict.fromkeys(["trick", "first_trick", "second_last_trick", "last_trick"], 1)
    names = [f"c{n}" for n in range(count)]
    contracts = {}
    for n, name in enumerate(names):
        reach = {"chain": 1, "diamond": 2, "complete": n}[shape]
        # Changing the sign each time keeps the points within their limit.
        factor = 1 if shape == "chain" else -1
        combines = names[max(n - reach, 0) : n]
        contracts[name] = {"points": points, "combines": combines, "factor": factor}
    return {"players": 4, "play": names, "contracts": contracts} | keys


def played(rules: RulesSource, players: int, deals: int | None = None) -> barbu.Game:
    """To its end, or for so many deals, with the first legal move each time."""
    game = barbu.Game.new(rules, players, seed=1)
    while not game.is_over and len(game.finished_deals) != deals:
        game = game.play(game.legal_moves[0])
    return game
