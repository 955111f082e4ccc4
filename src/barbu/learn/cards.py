"""The cards themselves, for somebody who has never held any: suits, letters and order."""

from __future__ import annotations

from barbu.learn.script import Exhibit, Script
from barbu.locales import message
from barbu.rules.cards import full_deck
from barbu.rules.setup import Setup

_SUITS = "SHCD"  # as the sentence names them
_LETTERS = "JQKA"


def teach_cards(script: Script, setup: Setup) -> None:
    suits = [Exhibit([f"A{suit}"], message("learn.cards.suit", suit=suit)) for suit in _SUITS]
    script.show(message("learn.cards.suits"), suits)
    letters = [Exhibit([f"{rank}S"], message("learn.cards.rank", rank=rank)) for rank in _LETTERS]
    script.show(message("learn.cards.letters"), letters)
    spades = (card for card in full_deck(setup.rules.deck) if card.suit == "S")
    row = sorted(spades, key=lambda card: card.height)
    script.show(message("learn.cards.order"), [Exhibit(row, message("learn.cards.ends"))])
