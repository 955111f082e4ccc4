"""Having a bot finish a deal."""

import asyncio

import pytest

from barbu.features.contests import use_cases as contests
from barbu.features.reviews import use_cases as coach
from barbu.features.tables.live.open_tables import OpenTables
from barbu.features.tables.use_cases import seats, tables
from support.use_cases import TWO_DEALS, Player, own_tables, refusal

pytestmark = pytest.mark.anyio

BOTS = ["me", "casual", "casual", "casual"]


async def test_finishing_outlives_a_restart_stops_at_the_deals_end_and_is_not_reviewed(
    device, start_app
):
    first = start_app()
    zoe = await Player.opening(device("zoe", first), BOTS, TWO_DEALS | {"play": ["no_tricks"] * 2})
    await zoe.move()
    await zoe.turn()
    first.thinker.choose = lambda *_, **__: asyncio.Future()  # it stops before the bot has moved
    await zoe.do(tables.finish_deal, deal=0)
    first.close()
    zoe = zoe.through(device("zoe"))
    await zoe.until(lambda state: state["deals"])
    await zoe.do(tables.finish_deal, deal=0)
    state = await zoe.turn()
    assert (state["deal"]["index"], len(state["hand"])) == (1, 8)
    assert await refusal(zoe.do(tables.finish_deal, deal=2)) == "finish.not_dealt"

    review = await coach.read_review(zoe.caller, zoe.id)
    assert (review["summary"]["decisions"], review["deals"][0]["lost"]) == (1, 1)
    assert len((await coach.read_reviewed_deal(zoe.caller, zoe.id, 0))["decisions"]) == 1
    upload = await coach.upload_record(zoe.caller, (await zoe.do(tables.read_record)).content)
    assert (await coach.read_review(zoe.caller, upload["id"], 0))["summary"] == review["summary"]

    await zoe.do(tables.finish_deal, deal=1)
    await zoe.until(lambda state: state["is_over"])
    rematch = (await zoe.do(tables.ask_for_rematch))["id"]
    assert (await zoe.caller.app[OpenTables].find(rematch)).room.finishing is None


@pytest.mark.parametrize("stores", ["sqlite"], indirect=True)
async def test_finishing_is_neither_offered_nor_allowed_among_people_and_in_a_contest(device):
    zoe = await Player.opening(device("zoe"), ["me", "open", "casual"])
    await zoe.friend(device("lea"), "Léa")
    family = await Player.opening(device("home"), ["me", "me", "casual"], companions=["Léa"])
    for player in (zoe, family):
        assert await refusal(player.do(tables.finish_deal, deal=0)) == "finish.bots_only"

    ida = device("ida")
    daily = await contests.read_daily(ida, "dujardin")
    table_id = (await contests.enter_contest(ida, daily["id"], {"name": "Ida"}))["id"]
    (own,) = await own_tables(ida)
    entrant = Player(ida, table_id, own["token"])
    assert await refusal(entrant.do(tables.finish_deal, deal=0)) == "finish.contest"

    alone = await Player.opening(device("eve"), ["me", "casual", "casual"])
    offers = [await each.do(seats.read_company) for each in (zoe, family, entrant, alone)]
    assert [each["can_finish"] for each in offers] == [False, False, False, True]
    states = [await each.do(tables.read_table) for each in (entrant, alone)]
    assert [each["has_take_backs"] for each in states] == [False, True]
