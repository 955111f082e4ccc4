"""Deals that were played elsewhere are taken over as they are."""

from dataclasses import replace

import pytest

import barbu
from barbu.features.tables.live.replay_cache import replay
from barbu.features.tables.model.dealing import log_of
from barbu.features.tables.model.room import Room, Seat
from barbu.features.tables.model.state import Table
from worst_cases import played


@pytest.mark.parametrize("rules", ["dujardin", "hungarian", "classic"])
@pytest.mark.parametrize(("count", "length"), [(1, 3), (2, 0), (6, 0), (6, 5), (None, None)])
def test_a_copy_is_the_same_table_as_its_log_gives(rules, count, length):
    deals = [replace(deal, by_bot=(4, 8)) for deal in played(rules, 4, count).finished_deals]
    log = log_of(deals, len(deals[-1].history) if length is None else length, [0])
    seats = Seat("Zoé", person="Zoé"), *(Seat(name, "casual") for name in "ABC")
    blank = Table(barbu.load_rules(rules), Room(seats, host=0), b"key")
    copied, replayed = replay(blank, log, dict, deals), replay(blank, log, dict)
    assert copied == replayed
    assert copied.table.position.game.view(0) == replayed.table.position.game.view(0)
