"""Somebody's own bot has a seat as a person does, but no say."""

from barbu.features.tables.model.hosting import hand_on_host
from barbu.features.tables.model.seating import leave, sit
from barbu.features.tables.model.take_backs import ask_to_take_back
from barbu.features.tables.model.timers import due_move, turn_of
from support.tables import after, here, in_turn, next_move, person, played_until, refusal, table_of

DUCK = sit(person("Duck")._replace(is_outside_bot=True))


def at_turn_of(name, *others, **options):
    table = after(table_of("Ann", "open", *others or ["casual"], **options), DUCK)
    return played_until(table, lambda table: in_turn(table).name == name)


def test_it_is_never_host():
    waiting = after(table_of("Ann", "open", "open"), leave("Ann"), DUCK)
    assert waiting.room.host is None
    assert after(waiting, sit(person("Bob"))).room.host == 1
    table = at_turn_of("Ann")
    assert refusal(table, hand_on_host("Ann", 1)) == "table.cannot_host"
    assert after(table, leave("Ann"), presence=here("Duck")).room.host == 0


def test_it_is_not_asked_about_a_take_back():
    table = at_turn_of("Ann")
    ask = ask_to_take_back("Ann", table.seq + 1)
    undone = after(table, next_move(table), ask, presence=here("Ann", "Duck"))
    assert undone.position.game == table.position.game


def test_nobody_is_hurried_or_replaced_for_its_sake():
    both = {"Ann", "Duck"}
    assert due_move(at_turn_of("Ann", turn_seconds=15), both) is None
    assert due_move(at_turn_of("Duck", turn_seconds=15), both).by == "timer"
    assert turn_of(at_turn_of("Ann", turn_seconds=86_400), 0).due_at is None
    assert due_move(after(at_turn_of("Ann"), leave("Ann")), {"Duck"}) is None


def test_its_moves_do_not_keep_an_unattended_timer_running():
    table = after(table_of("Ann", "open", "open", turn_seconds=15), DUCK, sit(person("Bob")))
    while due_move(table, {"Ann", "Bob", "Duck"}):
        table = after(table, next_move(table, None if in_turn(table).name == "Duck" else "timer"))
    assert not table.is_over


def test_a_long_name_keeps_its_mark_in_a_record():
    table = after(
        table_of("Ann", "open", "open"), sit(person("D" * 40)._replace(is_outside_bot=True))
    )
    assert table.room.seats[1].recorded_name == "D" * 34 + " (bot)"
