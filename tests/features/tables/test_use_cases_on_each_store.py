"""A table's use cases, called directly on each kind of store."""

import asyncio
import json

import pytest

import barbu
from barbu.features.tables.live.open_tables import OpenTables
from barbu.features.tables.model.dealing import commitment
from barbu.features.tables.model.guests import say
from barbu.features.tables.model.seating import hold_seat
from barbu.features.tables.sql.use_cases import find_table, move_seat
from barbu.features.tables.store import TableStore
from barbu.features.tables.use_cases import seats, tables
from barbu.service.settings import Limits
from support.deals import BIG_TABLE
from support.use_cases import Player, in_turn, own_tables, refusal, remove_table, trio

pytestmark = pytest.mark.anyio


async def drained(feed):
    return [event async for event in feed.news()]


async def test_a_game_is_the_same_after_a_restart_and_in_its_record(device, start_app):
    zoe = await Player.opening(device("zoe"))
    first = await zoe.turn()
    last = await zoe.finish()
    again = zoe.through(device("zoe", start_app()))
    assert json.dumps(await again.do(tables.read_table)) == json.dumps(last)
    assert (await again.do(tables.read_table, first["seq"]))["hand"] == first["hand"]
    game = barbu.Game.from_record(json.loads((await again.do(tables.read_record)).content))
    assert game.totals == last["totals"]
    shuffle, _ = await again.do(tables.read_shuffles)
    assert commitment(shuffle["salt"], shuffle["hands"]) == first["commitment"]


async def test_the_end_of_a_game_is_told_once_and_a_failing_follower_harms_nothing(
    app, device, ends
):
    async def fail(game):
        await people[0].do(seats.say, text="Well played")
        raise RuntimeError

    app.game_ends.followers.insert(0, fail)
    people = await trio(device)
    while person := await in_turn(people):
        assert not ends
        await person.move()
    await app.game_ends.all_told()
    assert (await people[0].do(seats.read_company))["chat"][-1]["text"] == "Well played"
    assert ends == [("table", people[0].id)]


async def test_of_two_processes_that_take_one_move_one_is_refused(device, start_app):
    person = await in_turn(await trio(device))
    twin, state = person.through(device(None, start_app())), await person.turn()
    await twin.turn()
    moves = [
        each.do(tables.make_move, seq=1, move=state["legal_moves"][0]) for each in (person, twin)
    ]
    outcomes = await asyncio.gather(*moves, return_exceptions=True)
    assert sorted(getattr(each, "code", "moved") for each in outcomes) == ["moved", "table.stale"]
    assert await person.do(tables.read_table) == await twin.do(tables.read_table)


@pytest.mark.parametrize("stores", ["sqlite", "postgres"], indirect=True)
async def test_a_table_is_found_by_its_code_and_a_device_sits_once(device):
    zoe = await Player.opening(device("zoe"), ["me", "open", "open"])
    code = (await zoe.do(seats.read_company))["code"]
    assert await find_table(device("lea"), f"{code[:3]} {code[3:]}") == {"id": zoe.id}
    assert await refusal(find_table(device("lea"), "000000")) == "table.unknown_code"
    first, second = [await zoe.friend(device("lea"), "Léa") for _ in range(2)]
    assert first.caller.token == second.caller.token
    assert (await zoe.do(tables.read_table))["deal"] is None


async def test_a_watcher_sees_no_hand_and_makes_no_move(device):
    zoe = await Player.opening(device("zoe"))
    state = await zoe.turn()
    watcher, stranger = Player(device("lea"), zoe.id, None), Player(device("lea"), zoe.id, "x")
    assert not (await watcher.do(tables.read_table))["hand"]
    move = {"seq": state["seq"], "move": state["legal_moves"][0]}
    assert await refusal(watcher.do(tables.make_move, **move)) == "table.no_token"
    assert await refusal(stranger.do(tables.make_move, **move)) == "table.not_your_seat"


async def test_a_feed_gives_every_event_after_any_seq_once(device):
    zoe = await Player.opening(device("zoe"), rules="dujardin")
    while (last := (await zoe.turn())["seq"]) < 80:
        await zoe.move()
    for seq in (0, 35, last - 3):
        async with zoe.do(tables.follow_table, seq) as feed:
            assert [event["seq"] for event in await drained(feed)] == list(range(seq + 1, last + 1))
            assert await drained(feed) == []


async def test_the_timer_moves_for_a_connected_player_when_it_runs_out(device, stopped_clock):
    people = await trio(device, turn_seconds=30)
    slow = await in_turn(people)
    other = people[people.index(slow) - 1]
    async with slow.do(tables.follow_table), other.do(tables.follow_table, 1) as feed:
        assert (await slow.do(seats.read_company))["clock"] == {"seq": 1, "seconds": 46}
        await asyncio.sleep(0)  # for the timer's task to begin
        stopped_clock.skip(45)
        assert (await slow.do(seats.read_company))["clock"] == {"seq": 1, "seconds": 1}
        stopped_clock.skip(1)
        await slow.until(lambda state: state["seq"] == 2)
        assert [event["by"] for event in await drained(feed)] == ["timer"]


async def test_a_bot_holds_the_seat_of_somebody_gone_until_they_connect(device, stopped_clock):
    people = await trio(device)
    gone = await in_turn(people)
    seat, other = people.index(gone), people[people.index(gone) - 1]
    assert await refusal(other.do(seats.let_a_bot_hold, seat)) == "table.still_here"
    stopped_clock.skip(5)
    await other.do(seats.let_a_bot_hold, seat)
    await other.until(lambda state: state["seq"] == 2)
    async with gone.do(tables.follow_table):
        chat = (await other.do(seats.read_company))["chat"]
    assert [line["kind"] for line in chat if line["seat"] == seat] == ["held", "returned"]


async def test_a_take_back_is_stored_with_the_last_answer(device, start_app):
    people = await trio(device)
    asker = await in_turn(people)
    before, seq = await asker.turn(), (await asker.move())["last_choice"]
    await asker.do(seats.ask_to_take_back, seq=seq)
    for person in people:
        if person is not asker:
            await person.do(seats.answer_take_back, seq=seq, agree=True)
    after = await asker.through(device(None, start_app())).do(tables.read_table)
    assert (after["seq"], after["hand"]) == (3, before["hand"])


@pytest.mark.parametrize("stores", ["sqlite", "postgres"], indirect=True)
async def test_a_seat_that_moves_takes_its_rematch_along(device):
    people = await trio(device)
    while person := await in_turn(people):
        await person.move()
    first, second = [(await each.do(tables.ask_for_rematch))["id"] for each in people[:2]]
    assert first == second
    rival = people[1].through(device("zoe"))
    assert await refusal(rival.do(move_seat)) == "table.device_seated"
    token = (await people[1].through(device("new phone")).do(move_seat))["token"]
    old = Player(people[1].caller, first, people[1].caller.token)
    assert await refusal(old.do(tables.read_table)) == "table.not_your_seat"
    assert (await Player(device(None), first, token).do(tables.read_table))["seat"] == 1
    assert [game["token"] for game in await own_tables(device("new phone"))] == [token] * 2
    assert await own_tables(device("lea")) == []


async def test_a_device_lists_its_games_the_latest_first_until_it_forgets_one(
    device, stopped_clock
):
    finished = await Player.opening(device("zoe"))
    totals = (await finished.finish())["totals"]
    stopped_clock.skip(1)
    waiting = await Player.opening(device("zoe"), ["open", "me", "open"])
    new, old = await own_tables(device("zoe"))
    assert (new["id"], new["seat"], new["is_waiting"]) == (waiting.id, 1, True)
    assert (old["token"], tuple(old["totals"])) == (finished.caller.token, totals)
    await remove_table(device("zoe"), waiting.id)
    assert [game["id"] for game in await own_tables(device("zoe"))] == [finished.id]


async def test_an_idle_table_makes_room_for_a_new_one(device, start_app, stopped_clock):
    zoe = device("zoe", start_app(limits=Limits(tables_in_memory=1)))
    await Player.opening(zoe, ["me", "open", "open"])
    assert await refusal(Player.opening(zoe)) == "limit.server_full"
    stopped_clock.skip(11)
    newer = await Player.opening(zoe)
    assert list(zoe.app[OpenTables].in_memory) == [newer.id]


async def test_the_timer_runs_on_when_somebody_else_leaves(device, stopped_clock):
    people = await trio(device, turn_seconds=30)
    await (first := await in_turn(people)).move()
    slow = await in_turn(people)
    (third,) = set(people) - {first, slow}
    async with slow.do(tables.follow_table), third.do(tables.follow_table):
        stopped_clock.skip(40)
        await first.do(seats.leave)
        assert (await slow.do(seats.read_company))["clock"]["seconds"] == 6


async def test_somebody_who_connects_while_a_stand_in_is_being_asked_for_keeps_their_seat(
    app, device, stores, stopped_clock, monkeypatch
):
    zoe, lea, _ = await trio(device)
    stopped_clock.skip(10)
    live, may_write = await app[OpenTables].find(zoe.id), asyncio.Event()
    change_table = stores[TableStore].change_table

    async def change_late(change):
        await may_write.wait()
        return await change_table(change)

    monkeypatch.setattr(stores[TableStore], "change_table", change_late)
    commands = say(live.room.seats[0].person, "Hi"), hold_seat(live.room.seats[0].person, 1)
    earlier, waiting = (asyncio.create_task(live.send(each)) for each in commands)
    await asyncio.sleep(0)  # both are sent before Léa connects
    async with lea.do(tables.follow_table):
        may_write.set()
        await earlier
        assert await refusal(waiting) == "table.still_here"


@pytest.mark.parametrize(("players", "ravage"), [(2, -60), (7, -420), (10, -60)])
async def test_a_table_of_any_size_plays_by_its_own_values(device, players, ravage):
    zoe = await Player.opening(device("zoe"), ["me", *["casual"] * (players - 1)], BIG_TABLE)
    last = await zoe.finish()
    record = json.loads((await zoe.do(tables.read_record)).content)
    first, hands = last["deals"][0], barbu.Game.from_record(record).finished_deals[0].dealt
    assert (last["cut"], last["first_card"], "7H" in hands[first["declarer"]]) == ([], "7H", True)
    assert last["deal"]["dealer"] == last["deal"]["declarer"] == (first["declarer"] + 1) % players
    longest = [own[0]["count"] if own else 0 for own in first["by_suit"]]
    share = ravage // longest.count(max(longest))
    assert list(first["raw"]) == [share * (count == max(longest)) for count in longest]
