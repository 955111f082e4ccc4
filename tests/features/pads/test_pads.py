import asyncio
import json
from dataclasses import asdict

import pytest

from barbu.features.pads.live.open_pads import OpenPads
from barbu.features.pads.sql.use_cases import count_pens, take_pen, take_pens_back
from barbu.features.pads.use_cases import pads
from barbu.features.pads.use_cases.copies import preview_pad
from barbu.features.players.use_cases.games import forget_pad
from support.deals import BIG_TABLE
from support.pads import DUJARDIN, NAMES
from support.use_cases import own_pads, refusal

pytestmark = pytest.mark.anyio


async def open_pad(caller, rules="dujardin"):
    opened = await pads.open_pad(caller, {"rules": rules, "players": NAMES[:4]})
    return caller._replace(token=opened["token"]), opened["id"]


async def fill(keeper, pad_id):
    return [await pads.write_row(keeper, pad_id, n, entry) for n, entry in enumerate(DUJARDIN)][-1]


async def test_a_pads_game_ends_and_ends_again_when_its_result_is_corrected(app, device, ends):
    keeper, pad_id = await open_pad(device("zoe"))
    assert (await fill(keeper, pad_id))["totals"] == (-300, 100, 200, 0)
    await pads.write_row(keeper, pad_id, 7, DUJARDIN[7])
    await pads.change_pad(keeper, pad_id, {"points": {"domino.2": 500}, "rev": 9})
    await pads.undo_row(keeper, pad_id, 7, rev=10)
    await app.game_ends.all_told()
    assert [game.kind for game in ends] == ["pad"] * 3


async def test_writes_at_once_all_go_in_and_a_repeated_one_only_once(device):
    keeper, pad_id = await open_pad(device("zoe"))
    rows = [entry | {"edit": f"e{n}"} for n, entry in enumerate(DUJARDIN[:3])]
    await asyncio.gather(*(pads.write_row(keeper, pad_id, n % 3, rows[n % 3]) for n in range(6)))
    state = await pads.read_pad(device(None), pad_id)
    assert (state["rev"], [row["kind"] for row in state["deals"]]) == (3, ["deal"] * 3)
    assert await refusal(pads.undo_row(keeper, pad_id, 0, rev=2)) == "pad.stale"


async def test_a_follower_hears_of_writes_here_and_at_another_process(app, device, start_app):
    keeper, pad_id = await open_pad(device("zoe"))
    async with pads.follow_pad(device(None), pad_id) as feed:

        async def revs():
            return [event["pad"]["rev"] async for event in feed.news()]

        await pads.write_row(keeper, pad_id, 0, DUJARDIN[0])
        assert (await revs(), await revs()) == ([1], [])
        await pads.undo_row(keeper._replace(app=start_app()), pad_id, 0, rev=1)
        await app[OpenPads].refresh()
        assert await revs() == [2]


@pytest.mark.parametrize("stores", ["sqlite", "postgres"], indirect=True)
async def test_a_pen_is_lent_and_taken_back(device):
    keeper, pad_id = await open_pad(device("zoe"))
    lea = device("lea")._replace(token=keeper.token)
    lea = lea._replace(**await take_pen(lea, pad_id))
    assert await count_pens(lea, pad_id) == {"others": 1, "is_keeper": False}
    assert await refusal(take_pens_back(lea, pad_id)) == "pad.keeper_only"
    token = (await take_pens_back(keeper, pad_id))["token"]
    assert await refusal(pads.write_row(lea, pad_id, 0, DUJARDIN[0])) == "pad.not_its_pen"
    assert [pad["token"] for pad in await own_pads(keeper)] == [token]
    assert await own_pads(lea) == []


async def test_statistics_take_in_the_players_finished_pads(device):
    opened = [await open_pad(device(name)) for name in ("zoe", "zoe", "lea", "zoe")]
    for each in opened[:3]:
        await fill(*each)
    cili = (await pads.read_statistics(*opened[0]))[2]
    assert (cili.name, cili.games, cili.wins) == ("Cili", 2, 2)


@pytest.mark.parametrize("stores", ["sqlite", "postgres"], indirect=True)
async def test_statistics_leave_out_a_pad_that_was_taken_off_the_list(device):
    opened = [await open_pad(device("zoe")) for _ in range(2)]
    for each in opened:
        await fill(*each)
    await forget_pad(*opened[1])
    assert (await pads.read_statistics(*opened[0]))[2].games == 1


async def test_the_openings_say_what_any_first_entry_will_lead_to(device):
    short = {
        "extends": "classic",
        "play": ["no_tricks", "domino"],
        "rounds": 2,
        "doubling": {"owed": 4},
    }
    keeper, pad_id = await open_pad(device("zoe"), short)
    openings = (await pads.read_pad(keeper, pad_id))["openings"]
    entry = {"contract": "domino", "declarer": 2, "order": [0, 1, 3]}
    state = await pads.write_row(keeper, pad_id, 0, entry | {"doubles": [[3, 2], [0, 2], [1, 2]]})
    roles = [
        {key: turn[key] for key in openings[2][0]} for turn in state["deals"] + state["to_come"]
    ]
    assert roles == openings[2]
    assert roles[2] == {"dealer": 2, "declarer": 3, "compulsory": [0, 1, 2]}
    pools = [turn["pool"] for turn in state["deals"] + state["to_come"]]
    assert (pools[::2], len(set(pools))) == (pools[1::2], 8)


@pytest.mark.parametrize("stores", ["sqlite", "postgres"], indirect=True)
async def test_a_keeper_who_forgot_the_pad_is_its_keeper_again_by_its_link(device):
    keeper, pad_id = await open_pad(device("zoe"))
    await forget_pad(keeper, pad_id)
    keeper = keeper._replace(**await take_pen(keeper, pad_id))
    assert (await count_pens(keeper, pad_id))["is_keeper"]


async def test_a_pad_that_is_ended_with_no_deals_is_nobodys_win(device):
    keeper, pad_id = await open_pad(device("zoe"))
    state = await pads.change_pad(keeper, pad_id, {"is_ended": True})
    assert (state["is_over"], state["winners"]) == (True, ())
    assert {(each.games, each.wins) for each in await pads.read_statistics(keeper, pad_id)} == {
        (0, 0)
    }


async def test_waiting_entries_add_up_by_the_values_for_that_many_players(device):
    opened = await pads.open_pad(device("zoe"), {"rules": BIG_TABLE, "players": NAMES[:7]})
    pad = await pads.read_pad(device(None), opened["id"])
    counts = {"ravage.most_of_a_suit": [1, 0, 1, 0, 0, 0, 1]}
    edits = [{"row": 0, "entry": {"contract": "ravage", "declarer": 4, "counts": counts}}]
    body = {"rules": BIG_TABLE, "pad": json.loads(json.dumps(pad, default=asdict)), "edits": edits}
    after = (await preview_pad(device(None), body))["pad"]
    assert (pad["first_card"], after["totals"]) == ("7H", (-140, 0, -140, 0, 0, 0, -140))
    assert [(turn["dealer"], turn["declarer"]) for turn in after["to_come"]] == [(5, 5)]
