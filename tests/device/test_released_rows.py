"""Every kind of row that release 91dbf23 kept on a device, and the file that it exported."""

import json

import pytest

from support.device.device_tab import Tab
from support.device.memory_rows import MemoryRows
from support.released import FIXTURES, PHONE

pytestmark = pytest.mark.anyio


async def games_go_on(tab):
    finished, practice, passed_round = (
        PHONE[name] for name in ("finished_table", "practice", "passed_round")
    )
    summary = json.loads(PHONE["rows"][f"table/{finished}"])["summary"]
    state = await tab.turn(finished)
    assert (state["is_over"], state["totals"]) == (True, summary["totals"])
    seats = (await tab.call("copy_table", table_id=finished))["room"]["seats"]
    assert [seat["had_hint"] for seat in seats] == [True, False, False, False]
    assert (await tab.turn(practice))["legal_moves"][0] == "7S"
    assert "7S" not in (await tab.move(practice))["hand"]
    own = await tab.call("find_own_seats", table_id=passed_round)
    assert (own["is_passed_round"], len(own["seats"])) == (True, 2)
    players = (await tab.call("read_table", table_id=passed_round))["players"]
    portraits = json.loads(PHONE["localStorage"]["barbu.settings"])["portraits"]
    assert [each["portrait"] for each in players[:2]] == portraits
    assert (await tab.call("read_pad", pad_id=PHONE["pad"]))["totals"] == [-50, -30, -50, -30]
    kept = [key.rpartition("/")[2] for key in PHONE["rows"] if key.startswith("mistake/")]
    assert sorted(each["key"] for each in await tab.call("list_mistakes")) == kept


async def test_the_stored_rows_open_and_the_reviews_are_made_again_by_todays_coach():
    tab = Tab(MemoryRows(PHONE["rows"]))
    for name in ("record", "finished_table"):
        review = await tab.call("read_review", review_id=PHONE[name], seat=0)
        for _ in review["deals"][1:]:
            review = await tab.call("read_review", review_id=PHONE[name], seat=0)
        assert review["is_done"]
    assert tab.device.app.thinker.reviewed > 0
    await games_go_on(tab)


async def test_the_exported_file_brings_every_game_and_the_house_rules():
    tab, file = Tab(MemoryRows()), (FIXTURES / "browser/device-v1-whole.json").read_bytes()
    imported = await tab.call("import_file", file)
    assert (imported["counts"].get("damaged", 0), imported["counts"]["added"]) == (0, 4)
    assert imported["house_rules"] == json.loads(file)["house_rules"] != []
    await games_go_on(tab)
