"""Estimates of what things take in a server's database, in bytes, known before they are stored."""

from __future__ import annotations

import json
from collections.abc import Sequence

from barbu.engine.deal import Deal
from barbu.features.pads.model.sheet import MOST_COUNTS
from barbu.rules.model import LayoutContract, Rules
from barbu.rules.setup import Setup, set_up
from barbu.rules.writer import rules_to_data

# Measured on SQLite, with the indexes, and rounded up.
MOVE_BYTES = 110  # in a row of its own
REVIEW_BYTES = 1000  # of one deal, for one seat
_COPIED_MOVE_BYTES = 20  # in a run
_GAME_BYTES = 3000  # its seats, its summary and some chat
_HANDS_BYTES = 400
_PAD_ROW_BYTES = 150
_COUNT_BYTES = 50


def json_bytes(data: object) -> int:
    return len(json.dumps(data))


def table_bytes(rules: Rules, players: int, copied: Sequence[Deal] = ()) -> int:
    """A table once it has been played out and reviewed. It may begin with deals from elsewhere."""
    setup, deals = set_up(rules, players), rules.deal_count(players)
    play = [setup.rules.contract(each) for each in setup.rules.play]
    # A layout has about as many passes as cards.
    passes = len(setup.deck) * sum(isinstance(each, LayoutContract) for each in play) // len(play)
    to_come = (deals - len(copied)) * (players + len(setup.deck) + passes) * MOVE_BYTES
    made = sum(len(deal.history) for deal in copied) * _COPIED_MOVE_BYTES
    return _blank_bytes(setup) + deals * (_HANDS_BYTES + REVIEW_BYTES) + made + to_come


def record_bytes(content: bytes) -> int:
    """A game that is sent as a record, once it is stored and reviewed. It need not be read."""
    return _GAME_BYTES + 4 * len(content)


def pad_bytes(rules: Rules, players: int) -> int:
    """A pad once every deal has been entered."""
    setup, deals = set_up(rules, players), rules.deal_count(players)
    counts = deals * max((len(each.items) for each in setup.values.values()), default=0)
    return _blank_bytes(setup) + deals * _PAD_ROW_BYTES + min(counts, MOST_COUNTS) * _COUNT_BYTES


def _blank_bytes(setup: Setup) -> int:
    return _GAME_BYTES + json_bytes(rules_to_data(setup.rules))
