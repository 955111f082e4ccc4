"""Whom Barbu chooses for a player, and their record, both from their finished games."""

import pytest

from barbu.bots.court.members import COURT
from barbu.features.progress.model.ladder import nearest_first, records
from barbu.features.progress.store import ProgressStore
from barbu.features.progress.use_cases import read_court
from support.browsers import Browser
from support.clubs import done
from support.device.device_tab import Tab
from support.device.memory_rows import MemoryRows
from support.released import PHONE
from support.use_cases import Player, remove_table

pytestmark = pytest.mark.anyio

MEMBERS = list(COURT)
SEATS = ["me", "david", "cesar", "casual"]


def tables_met(outcomes):
    """The sum of the opponents' steps at each table, for a player who takes Barbu's choice."""
    games, steps = [], []
    for outcome in outcomes:
        chosen = nearest_first(games)[:3]
        steps.append(sum(map(MEMBERS.index, chosen)))
        games.append([{"bot": bot, "outcome": outcome} for bot in chosen])
    return steps


def test_wins_lead_to_the_top_and_losses_to_the_bottom_and_neither_is_for_ever():
    steps = tables_met(["ahead"] * 30 + ["behind"] * 30 + ["ahead"] * 8)
    assert steps[:30] == sorted(steps[:30])
    assert steps[30:60] == sorted(steps[30:60], reverse=True)
    assert (steps[0], steps[29], steps[59]) == (1 + 2 + 3, 6 + 7 + 7, 0 + 0 + 1)
    assert steps[37] < 5 + 6 + 7
    assert steps[67] > 0 + 1 + 2


def test_one_bad_game_leads_to_the_three_weakest_and_not_to_twins():
    assert tables_met(["behind"] * 2) == [1 + 2 + 3, 0 + 1 + 2]


def test_somebody_who_has_beaten_a_level_does_not_start_as_a_newcomer():
    games = [[{"bot": "strong", "outcome": "ahead"}] * 3]
    assert set(nearest_first(games)[:3]) == set(MEMBERS[-3:])
    assert not any(sum(record.values()) for record in records(games).values())


async def test_the_record_follows_the_games_on_the_players_list(device):
    zoe, fresh = device("zoe"), await read_court(device("lea"))
    player = await Player.opening(zoe, seats=SEATS)
    assert await read_court(zoe) == fresh
    own, *others = (await player.finish())["totals"]
    found = await read_court(zoe)
    for member, total in zip(("david", "cesar"), others, strict=False):
        expected = {"ahead": own > total, "level": own == total, "behind": own < total}
        assert found["records"][member] == expected
    assert await read_court(device("lea")) == fresh
    await remove_table(zoe, player.id)
    assert await read_court(zoe) == fresh


async def test_a_guided_game_does_not_count(device):
    fresh = await read_court(device("zoe"))
    await (await Player.opening(device("zoe"), seats=SEATS, guided=True)).finish()
    assert await read_court(device("zoe")) == fresh


async def test_a_result_that_was_kept_without_its_rivals_is_worked_out_again(app, device):
    zoe, store = device("zoe"), app[ProgressStore]
    player = await Player.opening(zoe, seats=SEATS)
    await player.finish()
    found, at = await read_court(zoe), (player.id, 0)
    kept = (await store.find_results([at]))[at]
    del kept["result"]["rivals"]
    await store.keep_results({at: kept | {"stamp": kept["stamp"].rpartition("/")[0]}})
    assert await read_court(zoe) == found


async def test_a_phones_game_counts_once_on_the_server_however_often_it_is_sent(client):
    tab, phone = Tab(MemoryRows(PHONE["rows"])), Browser(client)
    assert set((await tab.call("read_court"))["nearest"]) == set(COURT)
    table = await tab.call("copy_table", table_id=PHONE["finished_table"]) | {"played_at": 1000}
    tab.device.app.close()
    next(seat for seat in table["room"]["seats"] if seat["bot"])["bot"] = "pallas"
    for origin in ("localone", "localtwo"):
        done(phone.request("PUT", f"/api/player/finished-tables/{origin}", json=table))
    assert sum(done(phone.request("GET", "/api/player/court"))["records"]["pallas"].values()) == 1
