"""Slow games, and take-backs that pause play."""

from dataclasses import replace

import pytest

import barbu
from barbu.engine.phases import is_after_ace
from barbu.features.tables.model.commands import Times
from barbu.features.tables.model.decide import decide
from barbu.features.tables.model.hosting import check_host, set_options
from barbu.features.tables.model.seating import come_back, hold_seat, leave, sit
from barbu.features.tables.model.take_backs import answer_take_back, ask_to_take_back, end_pause
from barbu.features.tables.model.timers import Turn, due_move, turn_of
from support.tables import (
    after,
    here,
    in_turn,
    names,
    next_move,
    person,
    played_until,
    refusal,
    table_of,
)

DAY = 86_400
ALL = here("Ann", "Bob", "Cat")


@pytest.fixture
def slow():
    return table_of("Ann", "Bob", "Cat", turn_seconds=DAY)


def timed_out(table, last_event):
    return after(table, next_move(table, "timer"), times=Times(last_event + DAY, last_event))


def asked(table, presence=ALL):
    """Whoever is in turn moves, and wants it back."""
    ask = ask_to_take_back(in_turn(table).name, table.seq + 1)
    return after(table, next_move(table), ask, presence=presence)


def answer(table, agrees):
    """Answers for somebody who did not ask."""
    return answer_take_back(names(table)[table.take_back.seat - 1], table.take_back.seq, agrees)


def test_a_slow_turn_runs_out_with_nobody_connected_and_never_early(slow):
    seat = slow.position.game.turn
    assert turn_of(slow, 100) == Turn(seat, 1, 100 + DAY)
    assert due_move(slow, set(), Times(99 + DAY, 100)) is None
    assert due_move(slow, set(), Times(100 + DAY, 100)).by == "timer"
    assert refusal(slow, next_move(slow, "timer"), times=Times(99 + DAY, 100)) == "table.stale"
    assert turn_of(table_of("Ann", "Bob", "Cat", turn_seconds=3600), 100) == Turn(seat, 1, None)


def test_a_new_limit_is_announced_and_allows_a_whole_turn(slow):
    longer = after(slow, set_options("Ann", {"turn_seconds": 2 * DAY}), times=Times(500, 100))
    assert turn_of(longer, 100).due_at == 500 + 2 * DAY
    assert (
        decide(longer, set_options("Ann", {"turn_seconds": 2 * DAY}), times=Times(600, 100)) == []
    )
    chat = after(longer, set_options("Ann", {"turn_seconds": None})).room.chat
    assert [(line.kind, line.text) for line in chat] == [("timer_on", "172800"), ("timer_off", "")]


def test_an_abandoned_game_rests_until_somebody_looks_in(slow):
    for day in range(6):
        slow = timed_out(slow, day * DAY)
    assert turn_of(slow, 6 * DAY) == Turn(slow.position.game.turn, 7, None)
    woken = after(slow, come_back("Bob"), times=Times(40 * DAY, 6 * DAY))
    assert turn_of(woken, 6 * DAY).due_at == 41 * DAY
    assert turn_of(timed_out(woken, 40 * DAY), 41 * DAY).due_at == 42 * DAY
    assert decide(woken, come_back("Bob"), times=Times(40 * DAY + 5, 6 * DAY)) == []


def test_somebody_left_alone_has_no_limit_and_a_whole_turn_once_another_is_back(slow):
    gone = [name for name in names(slow) if name != in_turn(slow).name]
    alone = after(slow, *map(leave, gone))
    assert turn_of(alone, 0).due_at is None
    assert turn_of(after(alone, come_back(gone[0]), times=Times(9 * DAY, 0)), 0).due_at == 10 * DAY


def test_only_a_missed_turn_can_cost_a_seat_or_the_hosts_place(slow):
    slow = played_until(slow, lambda table: in_turn(table).name == "Ann")
    assert refusal(slow, hold_seat("Bob", 0), here("Bob")) == "slow.has_time"
    assert decide(slow, check_host(), here("Bob")) == []
    late = timed_out(slow, 0)
    assert after(late, hold_seat("Bob", 0), presence=here("Bob")).room.seats[0].is_held
    back = played_until(
        late, lambda table: table.position.last_choice(0) or not table.position.late
    )
    assert refusal(back, hold_seat("Bob", 0), here("Bob")) == "slow.has_time"


def only_moves(rules, deals):
    """Yields the kind of each move that has no alternative, and whether it is made at once."""
    table = replace(table_of("Ann", "Bob", "Cat", "open"), rules=barbu.load_rules(rules))
    table = after(table, sit(person("Dan")), set_options("Ann", {"turn_seconds": DAY}))
    while len((game := table.position.game).finished_deals) < deals:
        if len(game.legal_moves) == 1:
            (move,), hand = game.legal_moves, game.view(game.turn).hand
            kind = "card" if move in hand else game.deal.phase.name
            kind = "last card" if hand == (move,) else kind
            yield "ace" if is_after_ace(game.deal.phase) else kind, turn_of(table, 0).seat is None
        else:
            assert due_move(table, set()) is None
        table = after(table, next_move(table))


def test_a_forced_move_is_made_at_once_only_if_that_tells_nothing():
    seen = {*only_moves("classic", 7), *only_moves({"extends": "dujardin", "play": ["domino"]}, 1)}
    at_once = {(kind, True) for kind in ("last card", "layout", "contract", "doubling")}
    assert seen == at_once | {("card", False), ("ace", False)}


def test_a_slow_games_move_can_be_taken_back_until_another_person_has_played(slow):
    back = asked(slow, here())
    assert (back.position.game, back.room.chat[-1].kind) == (slow.position.game, "took_back")
    ask, moved = ask_to_take_back(in_turn(slow).name, 2), after(slow, next_move(slow))
    assert after(moved, ask, presence=ALL).take_back.until == 30
    for answered in (after(moved, next_move(moved)), timed_out(moved, 0)):
        assert refusal(answered, ask) == "table.nothing_to_take_back"


def test_nobody_moves_while_a_take_back_pauses_play_and_silence_is_consent():
    table = played_until(
        table_of("Ann", "casual", "Bob"),
        lambda t: in_turn(t).name == "Ann" and len(t.position.game.legal_moves) > 1,
    )
    paused = asked(table)
    assert (in_turn(paused).bot, due_move(paused, set())) == ("casual", None)
    assert refusal(paused, next_move(paused)) == "take_back.play_holds"
    assert decide(paused, end_pause(), times=Times(29)) == []
    assert after(paused, end_pause(), times=Times(30)).position.game == table.position.game
    after_outage = after(paused, end_pause(), times=Times(300))
    assert (after_outage.seq, after_outage.room.chat[-1].kind) == (paused.seq, "lapsed")
    assert due_move(after_outage, set()).by == "bot"


def test_somebody_who_is_gone_is_not_waited_for():
    table = table_of("Ann", "Bob", "Cat")
    paused = asked(table, here(names(table)[table.position.game.turn - 1]))
    assert after(paused, answer(paused, True)).position.game == table.position.game


def test_a_player_asks_once_for_a_move_and_three_times_in_a_deal():
    table = table_of("Ann", "Bob", "Cat")
    refused = after(paused := asked(table), answer(paused, False))
    again = ask_to_take_back(in_turn(table).name, 2)
    assert refusal(refused, again, ALL) == "take_back.asked_before"
    for _ in range(3):
        table = after(asked(table), end_pause(), times=Times(30))
    moved = after(table, next_move(table))
    assert (
        refusal(moved, ask_to_take_back(in_turn(table).name, moved.seq), ALL)
        == "take_back.too_often"
    )
    asker = table.position.game.turn
    table = played_until(
        moved, lambda t: t.position.game.finished_deals and t.position.last_choice(asker)
    )
    assert after(
        table, ask_to_take_back(names(table)[asker], table.seq), presence=ALL
    ).take_back.until
