"""Moves, take-backs and the timer, at a table that is only a value."""

from dataclasses import replace

import pytest

import barbu
from barbu.features.tables.model.dealing import commitment
from barbu.features.tables.model.decide import decide
from barbu.features.tables.model.events import Moved, Opened
from barbu.features.tables.model.room import Mode, Permissions
from barbu.features.tables.model.seating import leave
from barbu.features.tables.model.take_backs import answer_take_back, ask_to_take_back
from barbu.features.tables.model.timers import due_move, time_to_look
from support.tables import (
    RULES,
    after,
    here,
    in_turn,
    names,
    next_move,
    played_until,
    refusal,
    table_of,
)

EVERYBODY = frozenset(("Ann", "Bob", "Cat"))
ALL = here(*EVERYBODY)


def mode(kind):
    return Mode(kind, None, 0, None)


@pytest.fixture
def table():
    return table_of("Ann", "Bob", "Cat", turn_seconds=30)


@pytest.fixture
def asked(table):
    """The first card has been played, and its player wants it back."""
    return after(table, next_move(table), ask_to_take_back(in_turn(table).name, 2), presence=ALL)


def others(table):
    return [name for seat, name in enumerate(names(table)) if seat != table.take_back.seat]


def test_a_key_deals_what_the_engine_deals_from_that_seed(table):
    over, game = played_until(table, lambda t: t.is_over).position, barbu.Game.new(RULES, 3, seed=1)
    while not game.is_over:
        game = game.play(game.legal_moves[0])
    assert over.game.finished_deals == game.finished_deals
    assert len(set(over.salts)) == 2


def test_the_events_alone_give_the_same_game_whatever_the_key(table):
    log, start = [], replace(table, key=b"another")
    while not table.is_over:
        log += (events := decide(table, next_move(table)))
        table = table.after(events)
    blank = replace(start, position=None, start_seq=0)
    again = blank.after([Opened(), start.position.start, *log]).position
    assert again == table.position
    assert again.commitment == commitment(again.salts[1], again.game.deal.dealt)
    assert sum(bool(event.hands) for event in log) == 1, "only as the second deal begins"


def test_a_move_is_refused_if_it_is_stale_out_of_turn_or_illegal(table):
    move = next_move(table)
    waiting = next(name for name in names(table) if name != move.person)
    assert refusal(table, move._replace(seq=2)) == "table.stale"
    assert refusal(table, move._replace(person=waiting)) == "table.not_your_turn"
    assert refusal(table, move._replace(move="2S")) == "move.not_held"
    assert (
        refusal(table_of("Ann", "open", "open"), move._replace(person="Ann", seq=0))
        == "table.not_started"
    )


def test_an_event_out_of_its_place_is_not_passed_over(table):
    with pytest.raises(ValueError, match="out of place"):
        table_of("Ann", "open", "open").after([Moved("7S")])
    with pytest.raises(ValueError, match="out of place"):
        table.after([table.position.start])


def test_a_move_is_taken_back_once_all_agree_with_those_made_since(table, asked):
    first, second = (answer_take_back(name, 2, True) for name in others(asked))
    ask = ask_to_take_back(in_turn(table).name, 2)
    moved = played_until(table, lambda t: t.seq == 3)
    halfway = after(moved, ask, first, presence=ALL)
    assert halfway.take_back
    back = after(halfway, second)
    assert (back.seq, back.position.game, back.take_back) == (4, table.position.game, None)


def test_one_refusal_ends_a_take_back(asked):
    refused = after(asked, answer_take_back(others(asked)[0], 2, False))
    assert (refused.take_back, refused.room.chat[-1].kind) == (None, "refused")
    assert refusal(refused, answer_take_back(others(asked)[1], 2, True)) == "table.nothing_asked"


def test_a_take_back_does_not_wait_for_somebody_who_has_left(asked):
    stays, leaves = others(asked)
    assert after(asked, answer_take_back(stays, 2, True), leave(leaves)).seq == 3


def test_one_take_back_is_asked_at_a_time(table):
    ask, moved = ask_to_take_back(in_turn(table).name, 2), after(table, next_move(table))
    asked = after(moved, next_move(moved), ask, presence=ALL)
    assert decide(asked, ask) == []
    assert refusal(asked, ask_to_take_back(in_turn(moved).name, 3)) == "table.already_asked"


@pytest.mark.parametrize(
    ("kind", "is_allowed"), [(None, True), ("practice", True), ("daily", False)]
)
def test_alone_a_move_is_taken_back_at_once_but_not_in_a_contest(kind, is_allowed):
    table = table_of("Ann", "casual", "casual", mode=kind and mode(kind))
    table = played_until(table, lambda t: t.position.last_choice(0))
    ask = ask_to_take_back("Ann", table.seq)
    if is_allowed:
        assert in_turn(after(table, ask)).name == "Ann"
    else:
        assert refusal(table, ask) == "table.nothing_to_take_back"


def test_what_each_kind_of_table_allows(table):
    def alone(kind):
        return table_of("Ann", "casual", "casual", mode=kind and mode(kind)).room.permissions

    assert alone(None) == alone("lesson") == Permissions(hints=True)
    unaided = Permissions(hints=False, take_backs=False, finishing=False)
    assert alone("daily") == alone("challenge") == unaided
    assert alone("practice") == Permissions(hints=False)
    assert table.room.permissions == Permissions(hints=False)


def test_a_bot_is_due_at_once_and_a_stand_in_only_while_somebody_plays(table):
    solo = played_until(table_of("Ann", "expert", "expert"), lambda t: in_turn(t).bot)
    assert due_move(solo, frozenset())[2:] == ("bot", "expert", 0)
    left = after(table, leave(in_turn(table).name))
    assert due_move(left, frozenset()).by == "stand_in"
    assert due_move(after(table, *(leave(name) for name in EVERYBODY)), EVERYBODY) is None


def test_the_timer_allows_for_reading_the_last_result(table):
    assert due_move(table, EVERYBODY)[2:] == ("timer", "strong", 30)
    second_trick = played_until(table, lambda t: t.seq == 4)
    led = played_until(table, lambda t: t.seq == 5)
    assert list(map(time_to_look, (table, second_trick, led))) == [16, 2, 1]


def test_the_timer_runs_only_between_connected_people_with_nothing_pending(table, asked):
    slow = frozenset([in_turn(table).name])
    assert due_move(table, slow) is due_move(table, EVERYBODY - slow) is None
    assert due_move(asked, EVERYBODY) is None


def test_the_timer_rests_after_two_rounds_in_which_nobody_moved(table):
    for _ in range(6):
        assert due_move(table, EVERYBODY)
        table = after(table, next_move(table, "timer"))
    assert due_move(table, EVERYBODY) is None
    assert due_move(after(table, next_move(table)), EVERYBODY)


def test_taking_a_move_back_keeps_only_the_earlier_moves_of_a_bot_for_a_person():
    table = table_of("Ann", "Bob", "Cyd")
    table = after(table, next_move(table, "timer"))
    table = played_until(table, lambda t: len(t.position.game.legal_moves) > 1)
    asker, table = in_turn(table).person, after(table, next_move(table))
    chosen, table = table.seq, after(table, next_move(table, "timer"))
    assert len(table.position.game.deal.by_bot) == 2
    assert after(table, ask_to_take_back(asker, chosen)).position.game.deal.by_bot == (0,)
