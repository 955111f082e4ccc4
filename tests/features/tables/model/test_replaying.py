"""The shortcuts in replaying a log give what its events would, one by one."""

from dataclasses import replace
from random import Random

import pytest

import barbu
from barbu.engine.claims import claim_of
from barbu.features.tables.live.replay_cache import RECENT, replay
from barbu.features.tables.model.commands import AutoMove
from barbu.features.tables.model.dealing import log_of
from barbu.features.tables.model.decide import decide, first_event
from barbu.features.tables.model.events import TookBack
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


@pytest.mark.parametrize("seed", range(5))
def test_a_log_is_replayed_to_the_positions_that_each_of_its_events_gives(seed):
    seats = *(Seat(name, person=name) for name in "ABC"), Seat("D", "casual")
    blank, lots = Table(barbu.load_rules("dujardin"), Room(seats, host=0), b"key"), Random(seed)
    log = [first_event(blank)]
    tables = [table := blank.after(log)]
    while not table.is_over:
        game, choice = table.position.game, table.position.last_choice(0)
        move = "claim" if claim_of(game.view(game.turn)) else lots.choice(game.legal_moves)
        events = decide(table, AutoMove(game.turn, table.seq, move, "bot"))
        if move != "claim":
            by = lots.choices([None, "bot", "timer", "stand_in", "forced"], [30, 9, 1, 1, 1])[0]
            is_undone = choice and lots.random() < 0.02
            events = [TookBack(0, choice) if is_undone else replace(events[0], by=by)]
        for event in events:
            log.append(event)
            tables.append(table := table.with_event(event))
    for length in (*range(1, len(log), 7), len(log)):
        positions = [each.position for each in tables[:length]]
        kept = [each for each in positions[:-RECENT] if each.ended] + positions[-RECENT:]
        assert replay(blank, log[:length], dict)[:2] == (tables[length - 1], kept)
