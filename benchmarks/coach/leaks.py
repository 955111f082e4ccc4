"""Whether four deals of little more than ducking high show leaks, where `expert`'s show none.

python benchmarks/coach/leaks.py [--games 10] [--seed 0] [--json]

Both play the same cards in the same seat, against `strong`.
"""

from __future__ import annotations

import argparse
import json
from collections import Counter
from statistics import fmean
from typing import Any

import barbu
from barbu.bots.match import Entrant, play_out, seat_bots
from barbu.coach.review import review_game
from barbu.coach.summary import summarise
from barbu.engine.tricks import best_card
from barbu.rules.cards import CARDS

SEAT = 0
CONTRACTS = ["no_tricks", "no_hearts", "no_queens", "no_king_of_hearts"]
RULES = {"extends": "classic", "order": "fixed", "declarer": "each_deal", "play": CONTRACTS}


class DucksHigh:
    """Plays its highest card that loses the trick, or else its lowest."""

    def choose(self, view: barbu.View) -> str:
        cards = sorted((CARDS[move] for move in view.legal_moves), key=lambda card: card.height)
        ducks = [card for card in cards if best_card((*view.trick, card), None) != card]
        return ducks[-1] if ducks else cards[0]


def measure(player: str, games: int, first_seed: int) -> dict[str, Any]:
    summaries = []
    for seed in range(first_seed, first_seed + games):
        bots = list(seat_bots(["expert", *["strong"] * 3], seed))
        if player == "ducks_high":
            bots[SEAT] = Entrant(player, DucksHigh())
        game = barbu.Game.new(RULES | {"doubling": {"who": "off", "owed": 0}}, 4, seed)
        deals = play_out(game, bots).finished_deals
        reviews = list(review_game(deals, SEAT, game.players))
        summaries.append(summarise(deals, reviews, SEAT))
    leaks = [leak for summary in summaries for leak in summary["leaks"]]
    return {
        "games_with_a_leak": sum(bool(summary["leaks"]) for summary in summaries),
        "leaks_a_game": len(leaks) / games,
        "points_in_leaks_a_game": round(sum(leak["cost"] for leak in leaks) / games, 2),
        "mistakes_a_game": fmean(summary["mistakes"] for summary in summaries),
        "by_principle": Counter(leak["principle"] for leak in leaks),
    }


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=10)
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--json", action="store_true")
    options = parser.parse_args()
    figures = {
        each: measure(each, options.games, options.seed) for each in ("ducks_high", "expert")
    }
    lines = (f"{name:12} {json.dumps(own)}" for name, own in figures.items())
    print(json.dumps(figures, indent=2) if options.json else "\n".join(lines))


if __name__ == "__main__":
    main()
