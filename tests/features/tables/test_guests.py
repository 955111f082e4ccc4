"""Guests, latecomers and rematches, on each kind of store."""

import pytest

from barbu.features.reviews import use_cases as reviews
from barbu.features.tables.use_cases import guests, seats, tables
from support.use_cases import Player, in_turn, own_tables, refusal, trio

pytestmark = pytest.mark.anyio

ONE_DEAL = {"extends": "dujardin", "play": ["no_king_of_hearts"]}


async def guest_at(table, caller, **body):
    return Player(caller, table.id, (await guests.join_as_guest(caller, table.id, body))["token"])


async def played_out(people):
    while person := await in_turn(people):
        await person.move()
    return people


def at(table_id, person):
    return Player(person.caller, table_id, person.caller.token)


async def started_rematch(people):
    (table_id,) = {(await each.do(tables.ask_for_rematch))["id"] for each in people}
    await seats.start(people[0].caller, table_id, {})
    return table_id


async def test_being_let_in_gives_that_table_and_its_rematch_but_no_other(device, stopped_clock):
    people = await played_out(await trio(device, rules=ONE_DEAL))
    second = await started_rematch(people)
    zoe, *_ = again = await played_out([at(second, each) for each in people])
    third = await started_rematch(again)
    tablet = await guest_at(zoe, device("tablet"))
    await tablet.do(guests.ask_for_seat, seat=1)
    stopped_clock.skip(5)
    await zoe.do(guests.give_seat, 1, seat=1)
    for key, ids in (("tablet", {second, third}), ("lea", {people[0].id})):
        assert {game["id"] for game in await own_tables(device(key))} == ids
    assert (await at(third, tablet).do(tables.read_table))["hand"]
    assert await refusal(at(third, people[1]).do(tables.read_table)) == "table.not_your_seat"


async def test_a_latecomers_game_opens_after_a_restart_and_only_their_deals_are_reviewed(
    device, start_app
):
    zoe = await Player.opening(device("zoe"), ["me", "casual", "casual"], wait_for_host=True)
    await seats.start(zoe.caller, zoe.id, {})
    eve = await guest_at(zoe, device("eve"), name="Eve")
    await zoe.do(guests.give_seat, 1, seat=1)
    while (await zoe.until(lambda s: s["legal_moves"] or s["deals"]))["deals"] == []:
        await zoe.move()
    restarted = start_app()
    zoe.caller.app.close()
    people = [zoe.through(device("zoe", restarted)), eve.through(device("eve", restarted))]
    while not (state := await people[0].until(lambda s: s["turn"] != 2))["is_over"]:
        await people[state["turn"]].move()
    assert state["players"][1] == {"name": "Eve", "bot": None, "portrait": None}
    (listed,) = await own_tables(people[1].caller)
    assert (listed["players"][1], listed["people"]) == ("Eve", [0, 1])
    for _ in state["deals"]:
        review = await reviews.read_review(people[1].caller, zoe.id)
    assert [deal["lost"] > 0 for deal in review["deals"]] == [False, True]
    upload = await reviews.upload_record(
        device("max"), (await people[1].do(tables.read_record)).content
    )
    same = await reviews.read_review(device("max"), upload["id"], seat=1)
    assert (same["deals"], same["summary"]) == (review["deals"], review["summary"])


async def test_a_rematch_waits_until_the_host_starts_with_whoever_has_come(device):
    zoe = await Player.opening(device("zoe"), ["me", "open", "open", "casual"], ONE_DEAL)
    people = [zoe, *[await zoe.friend(device(name), name) for name in ("Léa", "Béla")]]
    while not (state := await zoe.until(lambda s: s["turn"] != 3))["is_over"]:
        await people[state["turn"]].move()
    again = (await people[1].do(tables.ask_for_rematch))["id"]
    room = await at(again, people[1]).do(seats.read_company)
    assert (room["rematch_by"], room["unready"], room["host"]) == ("Léa", [0, 2], 0)
    assert await zoe.do(tables.ask_for_rematch) == {"id": again}
    zoe, bela = at(again, zoe), at(again, people[2])
    assert (await zoe.do(seats.read_company))["unready"] == [2]
    assert (await (await zoe.friend(device("eve"), "Eve")).do(tables.read_table))["seat"] == 3
    await seats.start(zoe.caller, again, {})
    assert (await zoe.do(seats.read_company))["players"][2]["is_held"]
    async with tables.follow_table(bela.caller, again):
        assert not (await zoe.do(seats.read_company))["players"][2]["is_held"]
