"""The costliest rules that are within the limits, for tests and for the benchmark."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from typing import Any

import barbu
from barbu.rules.cards import CARDS
from barbu.rules.loading import RulesSource
from barbu.rules.points import TRICK_KEYS

SHAPES = ("chain", "diamond", "complete")


def nested_salads(count: int = 40, shape: str = "chain", **keys: Any) -> dict[str, Any]:
    """Each scores every card and trick, and combines the one, the pair or all before it."""
    # With other numbers of players, some cards must be free to leave the deck.
    scored = [str(card) for card in CARDS.values() if card.height or keys.get("players", 4) == 4]
    scored += [*TRICK_KEYS, *(f"trick_{n}" for n in range(1, 9))]
    names = [f"c{n}" for n in range(count)]
    contracts = {}
    for n, name in enumerate(names):
        # The factors keep the points within their limit, however many ways lead to a part.
        parts, factor, worth = {
            "chain": (names[max(n - 1, 0) : n], 1, 1),
            "diamond": (names[max(n - n % 2 - 2, 0) : n - n % 2], 0.5, 4),
            "complete": (names[:n], -1, n + 1),
        }[shape]
        contracts[name] = {
            "points": dict.fromkeys(scored, worth),
            "combines": parts,
            "factor": factor,
        }
    return {"players": 4, "play": names, "contracts": contracts} | keys


def played(rules: RulesSource, players: int, deals: int | None = None) -> barbu.Game:
    """To its end, or for so many deals, with the first legal move each time."""
    game = barbu.Game.new(rules, players, seed=1)
    while not game.is_over and len(game.finished_deals) != deals:
        game = game.play(game.legal_moves[0])
    return game


def as_sent_by_a_device(
    record: Mapping[str, Any], bots: Sequence[str | None] = (), played_at: float = 1
) -> dict[str, Any]:
    """Turns a record into what a device sends. By default, `casual` has all seats but the first."""
    bots = bots or [None, *["casual"] * (len(record["players"]) - 1)]
    seats = [{"name": name, "bot": bot} for name, bot in zip(record["players"], bots, strict=True)]
    game = {"rules": record["rules"], "room": {"seats": seats}, "log": record["deals"]}
    return game | {"played_at": played_at}
