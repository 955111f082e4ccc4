import asyncio
import json

import pytest

from barbu.device.codec import reply_to_json
from barbu.device.rows import PLAYER
from barbu.device.use_cases import catch_up
from barbu.features.rules.use_cases import check_rules
from barbu.refusals import StorageError
from barbu.service.app import Caller
from barbu.service.encoding import to_json
from support.device.device_tab import Refused
from support.pads import DUJARDIN

pytestmark = pytest.mark.anyio


async def test_a_reply_reads_as_the_servers_does(open_tab):
    reply = await check_rules(Caller(open_tab().device.app), {"rules": "classic"}, "hu")
    assert json.loads(reply_to_json(reply)) == json.loads(to_json(reply))


async def test_a_game_goes_on_from_the_same_card_in_a_new_tab(open_tab):
    first = open_tab()
    table_id = await first.open_table()
    before = await first.move(table_id)
    assert table_id.startswith("local")
    assert await open_tab(first.rows).turn(table_id) == before


async def test_of_two_tabs_that_move_at_once_one_is_refused_and_follows_the_other(open_tab):
    first = open_tab()
    table_id, second = await first.open_table(), open_tab(first.rows)
    while len((state := await first.turn(table_id))["legal_moves"]) < 2:
        await first.move(table_id)
    seat, heard = {"table_id": table_id, "token": await first.token(table_id)}, []
    request = json.dumps(seat | {"seq": state["seq"]})
    following = asyncio.create_task(second.device.follow("follow_table", request, heard.append))
    await second.turn(table_id)
    moves = state["legal_moves"][:2]
    tries = [
        tab.call("make_move", **seat, body={"seq": state["seq"], "move": move})
        for tab, move in zip((first, second), moves, strict=True)
    ]
    outcomes = await asyncio.gather(*tries, return_exceptions=True)
    (won,) = (n for n, outcome in enumerate(outcomes) if isinstance(outcome, dict))
    assert str(outcomes[1 - won]) == "table.stale"
    after = await first.turn(table_id)
    await catch_up(second.device.app)
    assert await second.turn(table_id) == after
    following.cancel()
    events = list(map(json.loads, heard))
    assert events[0]["move"] == moves[won]
    assert [each["seq"] for each in events] == list(range(state["seq"] + 1, after["seq"] + 1))


async def test_a_move_that_cannot_be_stored_is_not_made(open_tab, monkeypatch):
    tab = open_tab()
    table_id = await tab.open_table()
    before = await tab.turn(table_id)

    async def full(changes, expected):
        raise StorageError("device.full")

    with monkeypatch.context() as patch:
        patch.setattr(tab.rows, "write", full)
        with pytest.raises(Refused, match=r"device\.full"):
            await tab.move(table_id)
    assert await tab.turn(table_id) == before
    assert (await tab.move(table_id))["seq"] > before["seq"]


async def test_removing_frees_the_space_and_tells_whoever_follows(open_tab):
    tab = open_tab()
    table_id, pad_id = await tab.open_table(), await tab.open_pad()
    await tab.move(table_id)
    await tab.write(pad_id, 0, DUJARDIN[0])
    heard = asyncio.Event()
    request = json.dumps({"table_id": table_id})
    following = asyncio.create_task(
        tab.device.follow("follow_table", request, lambda _: heard.set())
    )
    await heard.wait()
    await tab.call("erase_game", game_id=table_id)
    await tab.call("erase_game", game_id=pad_id)
    assert tab.rows.texts == {}
    assert (await following).status == 404


async def test_what_removing_gives_restores_the_game_but_never_over_a_later_state(open_tab):
    tab = open_tab()
    table_id, pad_id = await tab.open_table(), await tab.open_pad()
    before = await tab.move(table_id)
    await tab.rows.write({f"quality/{PLAYER}/{table_id}": "null"}, {})
    whole = dict(tab.rows.texts)
    erased = [
        await tab.call("erase_game", game_id=table_id),
        await tab.call("erase_game", game_id=pad_id),
    ]
    for rows in erased:
        await tab.call("restore_game", body=rows)
    assert (tab.rows.texts, await tab.turn(table_id)) == (whole, before)
    later = await tab.move(table_id)
    await tab.call("restore_game", body=erased[0])
    assert await open_tab(tab.rows).turn(table_id) == later


@pytest.mark.parametrize("kind", ["table", "rules", "log"])
@pytest.mark.parametrize("damage", ["{", "null", "[]", '{"kind": "move", "move": 3}', None])
async def test_a_damaged_row_harms_only_its_own_game(open_tab, kind, damage):
    tab = open_tab()
    harmed, other = await tab.open_table(), await tab.open_table()
    await tab.move(harmed)
    before = await tab.turn(other)
    key = min(key for key in tab.rows.texts if key.startswith(f"{kind}/{harmed}"))
    await tab.rows.write({key: damage}, {})
    later = open_tab(tab.rows)
    with pytest.raises(Refused, match=r"storage\.damaged_game|table\.unknown"):
        await later.call("read_table", table_id=harmed)
    assert await later.turn(other) == before
    await later.call("erase_game", game_id=harmed)
    assert not any(harmed in key for key in tab.rows.texts)
