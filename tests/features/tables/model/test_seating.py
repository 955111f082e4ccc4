"""Sitting down, changing places, leaving, and who is host."""

from dataclasses import replace

import pytest

from barbu.bots.court.members import COURT
from barbu.features.tables.model.decide import decide
from barbu.features.tables.model.events import RoomChanged, Started
from barbu.features.tables.model.guests import say
from barbu.features.tables.model.hosting import check_host, set_options
from barbu.features.tables.model.portraits import NAMESAKES
from barbu.features.tables.model.seating import (
    arrange,
    come_back,
    hold_seat,
    leave,
    move_seat,
    sit,
    start,
    unlist,
)
from barbu.features.tables.model.sequels import ask_for_rematch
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


@pytest.fixture
def waiting():
    return table_of("Ann", "Bob", "open", waits_for_host=True)


@pytest.fixture
def playing():
    return table_of("Ann", "Bob", "Cat")


def test_the_last_to_sit_down_starts_the_game_unless_the_host_is_to(waiting):
    events = decide(table_of("Ann", "Bob", "open"), sit(person("Cat")))
    assert list(map(type, events)) == [RoomChanged, Started]
    assert after(waiting, sit(person("Cat"))).position is None


def test_a_game_starts_at_0_if_it_waited_for_nobody(playing):
    assert (table_of("Ann", "casual", "casual").seq, playing.seq) == (0, 1)


def test_a_full_table_refuses_a_stranger_and_lets_a_seated_device_be(playing):
    assert refusal(playing, sit(person("Dan"))) == "table.full"
    assert decide(playing, sit(person("Bob"))) == []


def test_plain_levels_have_neither_the_names_nor_the_faces_of_the_court():
    levels = names(table_of("Ann", "casual", "strong", "expert"))[1:]
    assert not {NAMESAKES[name] for name in levels} & {each.card for each in COURT.values()}


def test_no_two_at_a_table_share_a_name():
    table = after(
        table_of("Lancelot", "open", "casual"), sit(person("Bob")._replace(name="lancelot"))
    )
    assert names(table) == ["Lancelot", "lancelot 2", "Ogier"]


def test_the_host_fills_the_open_seats_with_bots(waiting):
    assert refusal(waiting, start("Bob", "casual")) == "table.host_only"
    started = after(waiting, start("Ann", "casual"))
    assert (started.room.seats[2].bot, started.seq) == ("casual", 1)
    assert refusal(started, start("Ann", "casual")) == "table.started"


def test_what_is_known_of_a_person_goes_with_them_and_leaves_with_them(waiting):
    table = replace(waiting, room=waiting.room.with_facts(1, portrait="JS", is_unready=True))
    moved = after(table, arrange("Ann", 1, [1, 0, "open"]))
    assert moved.room.seats[:2] == table.room.seats[1::-1]
    assert after(moved, leave("Bob"), sit(person("Cat"))).room.seats[0] == person("Cat").seat


def test_chat_and_the_host_follow_their_people_to_new_seats(waiting):
    table = after(waiting, say("Bob", "Hello"), arrange("Ann", 1, [1, "open", "expert", 0]))
    assert (names(table), table.room.host) == (["Bob", "", "Lancelot", "Ann"], 3)
    assert table.room.chat[0].seat == 0


@pytest.mark.parametrize(
    ("seating", "seats", "cause"),
    [
        (0, [0, 1, "open"], "table.seats_changed"),
        (1, [1, "open", "open"], "table.host_must_sit"),
        (1, [0, 0, "open"], "field.twice"),
        (1, [0, 1], "rules.player_count"),
    ],
)
def test_a_bad_arrangement_is_refused(waiting, seating, seats, cause):
    assert refusal(waiting, arrange("Ann", seating, seats)) == cause


def test_leaving_opens_a_seat_before_the_start_and_has_a_bot_hold_it_after(waiting, playing):
    assert after(waiting, leave("Bob")).room.seats[1].is_open
    left = after(playing, leave("Bob"))
    assert (left.room.seats[1].is_held, left.room.chat[-1].kind) == (True, "left")
    assert after(left, come_back("Bob")).room.seats == playing.room.seats


def test_a_host_who_leaves_is_followed_by_somebody_connected_or_else_by_anybody(playing):
    assert after(playing, leave("Ann"), presence=here("Cat")).room.host == 2
    assert after(playing, leave("Ann")).room.host == 1


def test_the_first_to_come_back_to_an_empty_table_is_its_host(playing):
    empty = after(playing, *(leave(name) for name in ("Ann", "Bob", "Cat")))
    assert after(empty, come_back("Bob")).room.host == 1


@pytest.mark.parametrize(
    ("presence", "host"),
    [
        (here("Cat", Ann=59), 0),
        (here("Cat", Ann=60), 2),
        (here("Ann", "Cat", Ann=99), 0),
        (here(Ann=99), 0),
    ],
)
def test_a_host_is_replaced_after_a_minute_by_somebody_who_is_there(playing, presence, host):
    assert after(playing, check_host(), presence=presence).room.host == host


def test_only_somebody_who_is_gone_has_a_bot_put_in_their_seat(playing):
    for presence in (here("Bob"), here(Bob=4)):
        assert refusal(playing, hold_seat("Ann", 1), presence) == "table.still_here"
    assert after(playing, hold_seat("Ann", 1), presence=here(Bob=5)).room.seats[1].is_held


def test_a_move_takes_its_seat_back_only_if_it_is_accepted(playing):
    left = after(playing, leave(in_turn(playing).name))
    move = next_move(left)
    assert refusal(left, move._replace(seq=0)) == "table.stale"
    assert not any(seat.is_held for seat in after(left, move).room.seats)
    assert refusal(playing, next_move(playing, "stand_in")) == "table.stale"


def test_a_seat_moves_with_its_name_but_not_to_a_device_that_has_another(playing):
    moved = after(playing, move_seat("Bob", person("Tablet").sitting))
    assert (names(moved), moved.room.find("Tablet")) == (["Ann", "Bob", "Cat"], 1)
    assert refusal(moved, say("Bob", "Hello")) == "table.not_your_seat"
    assert refusal(playing, move_seat("Bob", person("Cat").sitting)) == "table.device_seated"


def test_forgetting_a_table_leaves_it_only_if_others_are_playing(playing):
    for table, is_held in ((playing, True), (table_of("Ann", "casual", "casual"), False)):
        room = after(table, unlist("Ann's phone")).room
        assert (room.find_player("Ann's phone"), room.seats[0].is_held) == (None, is_held)


def test_the_host_turns_hints_on_for_all_to_see(playing):
    assert refusal(playing, set_options("Bob", {"allows_hints": True})) == "table.host_only"
    room = after(playing, set_options("Ann", {"allows_hints": True})).room
    assert (room.permissions.hints, room.chat[-1].kind) == (True, "hints_on")


def test_a_finished_game_has_one_rematch_and_nobody_leaves_it(playing):
    assert refusal(playing, ask_for_rematch("Ann", "next")) == "table.not_over"
    over = played_until(playing, lambda table: table.is_over)
    assert (
        after(over, ask_for_rematch("Ann", "next"), ask_for_rematch("Bob", "other")).room.rematch
        == "next"
    )
    assert decide(over, leave("Ann")) == []
