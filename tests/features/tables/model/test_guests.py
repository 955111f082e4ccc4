"""What guests may ask for, and who lets them in."""

import pytest

from barbu.features.tables.model.guests import (
    MOST_GUESTS,
    ask_for_seat,
    awaited,
    give_seat,
    say,
    watch,
)
from barbu.features.tables.model.hosting import check_host, hand_on_host
from barbu.features.tables.model.seating import arrange, come_back, hold_seat, sit, start
from barbu.features.tables.model.sequels import rematch_room
from support.tables import after, here, names, person, played_until, refusal, table_of

ALL_BUT_BOB = here("Ann", "Cat", "Dan")


def nameless(key):
    return watch(person(key)._replace(name=""))


def deals_done(table):
    return len(table.position.game.finished_deals)


@pytest.fixture
def asked():
    """A tablet, guest 1, asks for Bob's seat."""
    return after(
        table_of("Ann", "Bob", "Cat", "Dan"), nameless("Tablet"), ask_for_seat("Tablet", 1)
    )


@pytest.fixture
def late():
    """Eve, guest 1, watches."""
    return after(table_of("Ann", "Bob", "casual"), watch(person("Eve")._replace(portrait="QS")))


def test_the_host_lets_somebody_into_the_seat_that_a_bot_was_holding(asked):
    table = after(asked, hold_seat("Ann", 1))
    assert refusal(table, give_seat("Cat", 1, 1), ALL_BUT_BOB) == "table.host_only"
    room = after(table, give_seat("Ann", 1, 1), presence=ALL_BUT_BOB).room
    assert room.seats[1] == person("Tablet").seat._replace(name="Bob")
    assert (room.guests, room.chat[-1].kind) == ((), "let_in")


@pytest.mark.parametrize("seat", [0, 3], ids=["the hosts seat", "the host is away"])
def test_without_the_host_all_who_are_there_must_agree(asked, seat):
    presence = here("Bob", "Cat")
    table = after(asked, ask_for_seat("Tablet", seat), give_seat("Bob", 1, seat), presence=presence)
    assert awaited(table, table.room.guests[0], presence.connected) == [2]
    assert after(table, give_seat("Cat", 1, seat), presence=presence).room.find("Tablet") == seat
    assert after(table, give_seat("Cat", 1, None), presence=presence).room.guests[0].seat is None
    # Cat goes without answering.
    assert awaited(table, table.room.guests[0], {"Bob"}) == [1]
    assert after(table, give_seat("Bob", 1, seat), presence=here("Bob")).room.find("Tablet") == seat


def test_nobody_loses_a_seat_while_they_are_there_or_unless_it_is_asked_for(asked):
    assert refusal(asked, ask_for_seat("Tablet", 2), ALL_BUT_BOB) == "table.still_here"
    assert refusal(asked, give_seat("Ann", 1, 1), here(Bob=4)) == "table.still_here"
    assert refusal(asked, give_seat("Ann", 1, 2)) == "guests.nothing_asked"
    assert refusal(asked, give_seat("Tablet", 1, 1)) == "table.not_your_seat"
    assert refusal(asked, nameless("Cat")) == "table.device_seated"


@pytest.mark.parametrize(
    ("ending", "outcome"),
    [
        ([ask_for_seat("Tablet", None)], None),
        ([give_seat("Ann", 1, None)], "refused"),
        ([come_back("Bob")], "returned"),
        ([nameless("Laptop"), ask_for_seat("Laptop", 1), give_seat("Ann", 2, 1)], "taken"),
    ],
)
def test_a_request_that_has_ended_says_why_and_lets_nobody_in(asked, ending, outcome):
    table = after(asked, *ending)
    assert [(each.seat, each.outcome) for each in table.room.guests] == [(None, outcome)]
    assert refusal(table, give_seat("Ann", 1, 1)) == "guests.nothing_asked"


def test_a_request_follows_its_person_round_the_waiting_room():
    table = table_of("Ann", "Bob", "open", waits_for_host=True)
    table = after(table, nameless("Tablet"), ask_for_seat("Tablet", 1))
    assert after(table, arrange("Ann", 1, [0, "open", 1])).room.guests[0].seat == 2
    assert after(table, arrange("Ann", 1, [0, "open", "open"])).room.guests[0].seat is None


def test_guests_are_few_and_a_new_one_never_has_an_old_id(asked):
    keys = ["Tablet", *(f"Guest {n}" for n in range(1, MOST_GUESTS))]
    full = after(asked, *map(nameless, keys))
    assert refusal(full, nameless("Laptop"), here(*keys)) == "guests.too_many"
    table = after(full, nameless("Laptop"), ask_for_seat("Laptop", 1), presence=here(*keys[1:]))
    assert len(table.room.guests) == MOST_GUESTS
    assert refusal(table, give_seat("Ann", 1, 1)) == "guests.gone"


def test_a_watcher_chats_under_a_name_that_nobody_else_has(asked):
    assert refusal(asked, say("Tablet", "Hello")) == "guests.needs_name"
    table = after(asked, watch(person("Tablet")._replace(name="ann")), say("Tablet", "Hello"))
    line = table.room.chat[-1]
    assert (line.name, line.seat, line.guest, line.text) == ("ann 2", None, 1, "Hello")


def test_a_latecomer_has_a_bots_seat_from_the_next_deal(late):
    assert refusal(late, give_seat("Bob", 1, 2)) == "table.host_only"
    table = played_until(after(late, give_seat("Ann", 1, 2)), lambda t: not t.room.seats[2].bot)
    assert (deals_done(table), table.position.game.deal.history) == (1, ())
    eve = person("Eve").seat._replace(portrait="QS")
    assert (table.room.seats[2], table.room.guests) == (eve._replace(first_deal=1), ())
    assert rematch_room(table.room, "Eve").seats[2] == eve


@pytest.mark.parametrize("undoing", [ask_for_seat("Eve", None), give_seat("Ann", 1, None)])
def test_a_promise_can_be_undone_and_none_is_made_in_the_last_deal(late, undoing):
    table = played_until(
        after(late, ask_for_seat("Eve", 2), give_seat("Ann", 1, 2), undoing), deals_done
    )
    assert names(table) == ["Ann", "Bob", "Lancelot"]
    assert refusal(table, give_seat("Ann", 1, 2)) == "guests.no_deal_left"


def test_a_host_keeps_the_waiting_room_but_the_others_may_start_without_them():
    table, away = table_of("Ann", "Bob", "open", waits_for_host=True), here("Bob", Ann=60)
    table = after(table, check_host(), presence=away)
    assert (table.room.host, table.room.is_host_away) == (0, True)
    assert refusal(after(table, come_back("Ann")), start("Bob", "casual")) == "table.host_only"
    room = after(table, sit(person("Cat")), start("Bob", "casual")).room
    assert (room.host, room.seats[0].is_held, room.is_host_away) == (1, True, False)


def test_the_host_hands_on_to_somebody_who_is_playing(late):
    assert after(late, hand_on_host("Ann", 1)).room.host == 1
    assert refusal(late, hand_on_host("Bob", 1)) == "table.host_only"
    assert {refusal(late, hand_on_host("Ann", seat)) for seat in (2, 9, -1)} == {
        "table.cannot_host"
    }
