import asyncio
import json
from dataclasses import replace
from pathlib import Path

import pytest

from barbu.device.codec import to_json
from barbu.device.rows import PLAYER, TableRow, read
from support.device.device_tab import Tab
from support.device.memory_rows import MemoryRows

pytestmark = pytest.mark.anyio

STORED = json.loads(
    (Path(__file__).parents[1] / "fixtures/browser/device-progress.json").read_bytes()
)


def stored_tab(but=()):
    rows = MemoryRows()
    rows.texts |= {key: json.dumps(row) for key, row in STORED.items() if not key.startswith(but)}
    return Tab(rows)


async def test_a_stored_quality_opens_and_goes_with_its_game():
    tab = stored_tab()
    (game,) = (await tab.call("read_progress"))["games"]
    (row,) = [row for key, row in STORED.items() if key.startswith("quality/")]
    assert (game["quality"], game["has_hints"]) == (row["quality"], True)
    assert (await tab.call("read_figures", body={"own": [], "others": []}))["games"] == 1
    await tab.call("erase_game", game_id=game["id"])
    assert not tab.rows.texts


async def test_games_are_reviewed_only_while_the_page_has_time_to_spare():
    tab, begun, may_end = stored_tab(but="quality/"), asyncio.Event(), asyncio.Event()
    thinker = tab.device.app.thinker

    async def slowly(*question):
        begun.set()
        await may_end.wait()
        return await thinker.review(*question)

    thinker.review_unasked = slowly
    await tab.call("switch_spare_reviews", is_on=True)
    await begun.wait()
    await tab.call("switch_spare_reviews", is_on=False)
    may_end.set()
    assert ((await tab.call("read_progress"))["waiting"], thinker.reviewed) == (1, 0)
    await tab.call("switch_spare_reviews", is_on=True)
    async with asyncio.timeout(30):
        while (await tab.call("read_progress"))["waiting"]:
            pass
    assert thinker.reviewed == 1


async def test_a_game_is_the_players_by_its_seat_and_not_by_what_it_mentions():
    tab = stored_tab(but="quality/")
    (key,) = (key for key in tab.rows.texts if key.startswith("table/"))
    row = read(TableRow, key, tab.rows.texts[key])
    room = replace(row.room, sittings=()).with_facts(row.room.host, name=PLAYER)
    tab.rows.texts[key] = to_json(row._replace(room=room))
    assert (await tab.call("read_progress"))["waiting"] == 0
