"""A bot of your own. To see how it does:

barbu arena --rules hungarian --bot examples/my_bot.py:Ducker --against random
"""

import random

import barbu


def height(card: str) -> int:
    return "23456789TJQKA".index(card[0])


class Ducker:
    def __init__(self, seed: int | None = None) -> None:
        self.lots = random.Random(seed)

    def choose(self, view: barbu.View) -> str:
        cards = [move for move in view.legal_moves if move in view.hand]
        if not cards:  # a call, or a pass
            return self.lots.choice(view.legal_moves)
        if not view.trick:
            return min(cards, key=height)
        # Throw the highest card that stays under the trick, or else the lowest.
        led = view.trick[0][1]
        top = max(height(card) for card in view.trick if card[1] == led)
        safe = [card for card in cards if card[1] != led or height(card) < top]
        return max(safe, key=height) if safe else min(cards, key=height)
