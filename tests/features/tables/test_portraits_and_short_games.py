"""What the home page can ask of a new table: portraits, and the short game."""

import pytest

from barbu.features.tables.use_cases import seats, tables
from support.use_cases import Player, refusal

pytestmark = pytest.mark.anyio


def faces(state):
    return [(player["name"], player.get("portrait")) for player in state["players"]]


async def test_portraits_follow_their_people_and_no_bot_has_the_same(device, start_app):
    wanted = ("me", "open", "casual", "casual")
    zoe = await Player.opening(device("zoe"), wanted, portraits=["QH"], wait_for_host=True)
    await seats.take_seat(device("max"), zoe.id, {"name": "Max", "portrait": "JS"})
    seating = (await zoe.do(seats.read_company))["seating"]
    await zoe.do(seats.arrange_seats, seating=seating, seats=["casual", 1, "casual", 0])
    expected = [("Lancelot", "JC"), ("Max", "JS"), ("Ogier", "JH"), ("Zoé", "QH")]
    assert faces(await zoe.do(seats.read_company)) == expected
    assert faces(await tables.read_table(device(None, start_app()), zoe.id)) == expected


async def test_a_game_is_whole_unless_the_short_one_is_asked_for(device):
    async def opened(**more):
        wanted = ("me", "casual", "casual", "casual")
        zoe = await Player.opening(device("zoe"), wanted, "hungarian", **more)
        return await zoe.do(tables.read_table)

    usual = await opened()
    assert usual["deal_count"] == 24
    assert [player["portrait"] for player in usual["players"]] == [None, "JC", "JS", "KC"]
    assert (await opened(short=True))["deal_count"] == 8


async def test_the_court_is_named_in_the_hosts_language_and_keeps_its_faces(device, start_app):
    wanted = ("me", "open", "judith", "casual", "open")
    body = {"rules": "dujardin", "seats": wanted, "name": "Zoé", "wait_for_host": True}
    opened = await tables.open_table(device("zoe"), body, "hu")
    zoe = Player(device("zoe"), opened["id"], opened["token"])
    expected = [("Judit", "QH"), ("Lancelot", "JC")]
    assert faces(await zoe.do(seats.read_company))[2:4] == expected
    await seats.take_seat(device("max"), zoe.id, {"name": "Judit"})
    for wrong in ([], ["cesar", "brutus"]):
        assert (await refusal(zoe.do(seats.start, bots=wrong))).startswith("field.")
    await seats.start(zoe.caller, zoe.id, {"bots": ["hector", "cesar"]}, "hu")
    assert faces(await tables.read_table(device(None, start_app()), zoe.id))[1:] == [
        ("Judit", None),
        ("Judit 2", "QH"),
        ("Lancelot", "JC"),
        ("Hektor", "JD"),
    ]
