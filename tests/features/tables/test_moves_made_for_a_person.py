"""Moves that a bot made for a person are in the record, and in nobody's review."""

import json

import pytest

from barbu.features.reviews import use_cases as coach
from barbu.features.tables.live.open_tables import OpenTables
from barbu.features.tables.model.commands import AutoMove
from barbu.features.tables.use_cases import seats, tables
from support.use_cases import Player, in_turn, trio

pytestmark = pytest.mark.anyio


async def whole_review(caller, review_id, seat):
    for _ in range(2):
        review = await coach.read_review(caller, review_id, seat=seat)
    assert review["is_done"]
    return review["summary"], review["deals"]


async def test_after_a_time_out_and_a_stand_in_the_record_is_reviewed_as_the_table_is(app, device):
    people = await trio(device)
    late = await in_turn(people)
    state, live = await late.turn(), await app[OpenTables].find(late.id)
    await live.send(AutoMove(state["seat"], state["seq"], state["legal_moves"][0], "timer"))
    leaver = await in_turn(people)
    gone = (await leaver.move())["seat"]
    await leaver.do(seats.leave)
    while not (state := await late.until(lambda state: state["turn"] != gone))["is_over"]:
        await people[state["turn"]].move()

    record = (await late.do(tables.read_record)).content
    upload = (await coach.upload_record(device("eve"), record))["id"]
    reviews = [await whole_review(late.caller, late.id, seat) for seat in range(3)]
    assert reviews == [await whole_review(device("eve"), upload, seat) for seat in range(3)]
    assert (reviews[gone][0]["decisions"], reviews[state["seat"]][0]["by_bot"]) == (1, 1)
    marked = json.loads(record)["deals"][0]["by_bot"]
    assert (marked[0], 1 in marked) == (0, False)
    assert list((await coach.read_reviewed_deal(device("eve"), upload, 0))["by_bot"]) == marked

    opened = await coach.practise(device("eve"), upload, {"deal": 1, "index": 0})
    practice = await Player(device("eve"), opened["id"], opened["token"]).do(tables.read_record)
    assert json.loads(practice.content)["deals"][0]["by_bot"] == marked
