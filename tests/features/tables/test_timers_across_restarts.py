"""Timers and take-backs, through reloads, restarts and a second process."""

import pytest

from barbu.features.tables.live.open_tables import OpenTables
from barbu.features.tables.use_cases import recap, seats, tables
from support.use_cases import in_turn, refusal, trio

pytestmark = pytest.mark.anyio

DAY = 86_400


async def seconds_left(person):
    return (await person.do(seats.read_company))["clock"]["seconds"]


async def test_neither_a_reload_nor_a_restart_resets_the_timer(
    app, device, start_app, stopped_clock
):
    people = await trio(device, turn_seconds=60)
    await (first := await in_turn(people)).move()
    slow = await in_turn(people)
    async with first.do(tables.follow_table):
        async with slow.do(tables.follow_table):
            stopped_clock.skip(20)
        stopped_clock.skip(3)
        async with slow.do(tables.follow_table):
            assert await seconds_left(slow) == 76 - 20
    for outage, left in ((5, 76 - 28), (60, 10), (3600, 76)):
        app.close()
        stopped_clock.skip(outage)
        app = start_app()
        one, other = slow.through(device(None, app)), first.through(device(None, app))
        async with one.do(tables.follow_table), other.do(tables.follow_table):
            assert await seconds_left(one) == left


async def test_a_take_backs_pause_stops_the_timer_and_keeps_its_end_through_a_restart(
    app, device, start_app, stopped_clock
):
    people = await trio(device, turn_seconds=60)
    asker = await in_turn(people)
    before, moved = await asker.turn(), await asker.move()
    assert moved["last_choice_move"] == before["legal_moves"][0]
    following = await in_turn(people)
    async with asker.do(tables.follow_table), following.do(tables.follow_table):
        await asker.do(seats.ask_to_take_back, seq=2)
        assert (await asker.do(seats.read_company))["clock"] is None
    app.close()
    stopped_clock.skip(12)
    one, two = (following.through(device(None, start_app())) for _ in range(2))
    for each in (one, two):
        assert (await each.do(seats.read_company))["take_back"]["seconds"] == 18
    assert await refusal(one.move()) == "take_back.play_holds"
    stopped_clock.skip(18)
    await one.until(lambda state: state["seq"] > 2)
    state = await asker.through(two.caller).do(tables.read_table)
    assert (state["seq"], state["hand"]) == (3, before["hand"])


async def test_two_processes_make_one_overdue_move_and_its_player_is_told(
    app, device, start_app, stopped_clock
):
    people = await trio(device, turn_seconds=DAY)
    late = await in_turn(people)
    card = (await late.turn())["legal_moves"][0]
    await late.move()
    while await in_turn(people) is not late:
        await (await in_turn(people)).move()
    seq = (await late.turn())["seq"]
    app.close()
    stopped_clock.skip(20 * DAY)
    apps = start_app(), start_app()
    for live in [await each[OpenTables].find_fresh(late.id) for each in apps]:
        live.announce()
    one, two = (late.through(device(None, each)) for each in apps)
    await one.until(lambda state: state["seq"] > seq)
    assert ((await two.do(tables.read_table))["seq"], await seconds_left(two)) == (seq + 1, DAY)

    moves = (await two.do(recap.read_recap))["moves"]
    assert [move["seq"] for move in moves] == list(range(2, seq + 2))
    assert (moves[0]["move"], moves[-1]["by"]) == (card, "timer")
    assert moves[2]["trick"]["winner"] == moves[3]["seat"]
