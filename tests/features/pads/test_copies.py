import asyncio
import json
from pathlib import Path

import pytest

from barbu.device.codec import reply_to_json
from barbu.features.pads.sql.use_cases import receive_pad
from barbu.features.pads.use_cases import copies, pads
from barbu.features.players.use_cases.games import forget_pad
from support.pads import DUJARDIN, NAMES
from support.use_cases import own_pads, refusal

pytestmark = pytest.mark.anyio

FIXTURES = Path(__file__).parents[2] / "fixtures"
LINKED = json.loads((FIXTURES / "browser/pad-link-v1.json").read_bytes())["pad"]
MOVED = json.loads((FIXTURES / "browser/pad-link-v1-seatings.json").read_bytes())["pad"]
FINE = {"name": "Misdeal", "points": [-5, 0, 0, 0]}
DOUBLING = {"extends": "classic", "play": ["no_tricks", "domino"], "doubling": {"owed": 2}}
DOMINO = {"contract": "domino", "declarer": 2, "order": [0, 1, 3]}
TRICKS = {"contract": "no_tricks", "declarer": 2, "counts": {"no_tricks.trick": [13, 0, 0, 0]}}
OWED = {"doubles": [[3, 2], [0, 2], [1, 2]]}


def sent(reply):
    return json.loads(reply_to_json(reply))


async def pad_with(caller, rules, rows):
    opened = await pads.open_pad(caller, {"rules": rules, "players": NAMES[:4]})
    keeper = caller._replace(token=opened["token"])
    for n, row in enumerate(rows):
        await pads.write_row(keeper, opened["id"], n, row)
    return keeper, opened["id"]


async def copy_of(caller, pad_id):
    return sent(await copies.copy_pad(caller, pad_id))


@pytest.mark.parametrize("stores", ["sqlite", "postgres"], indirect=True)
async def test_a_much_corrected_pad_arrives_whole(device, stopped_clock):
    rows = [DOMINO | OWED, FINE, TRICKS | OWED]
    keeper, pad_id = await pad_with(device("zoe"), DOUBLING, rows)
    await pads.undo_row(keeper, pad_id, 0, rev=3)
    # The doubles that stand are no longer those that the new declarer is owed.
    await pads.change_pad(keeper, pad_id, {"first_declarer": 0, "is_ended": True, "rev": 4})
    other = await pad_with(device("zoe"), "dujardin", DUJARDIN)
    await pads.change_pad(*other, {"points": {"no_last_two.last_trick": 0}, "rev": 8})
    for original in (pad_id, other[1]):
        copy = await copy_of(keeper, original)
        received = (await receive_pad(device("lea"), copy))["id"]
        assert await copy_of(keeper, received) == copy
        states = [await pads.read_pad(keeper, each) for each in (original, received)]
        assert states[1] == states[0] | {"id": received, "rev": 0, "fixes": 0}


@pytest.mark.parametrize("stores", ["sqlite", "postgres"], indirect=True)
async def test_a_copy_and_a_preview_know_that_the_players_have_moved(device):
    zoe = device("zoe")
    pad_id = (await receive_pad(zoe, MOVED))["id"]
    state, copy = sent(await pads.read_pad(zoe, pad_id)), await copy_of(zoe, pad_id)
    assert (copy["rows"], copy["seatings"]) == (MOVED["rows"], MOVED["seatings"])
    turns = state["deals"] + state["to_come"][:1]
    roles = [
        "".join(state["players"][t[role]][0] for role in ("dealer", "declarer")) for t in turns
    ]
    assert roles == ["DA", "AB", "BD", "AC"]
    for declarer, refusals in ((1, []), (2, ["entry.wrong_declarer"])):
        edits = [{"row": 3, "entry": DUJARDIN[3] | {"declarer": declarer}}]
        found = await copies.preview_pad(
            zoe, {"rules": copy["rules"], "pad": state, "edits": edits}
        )
        assert [reason["code"] for _, reason in found["refusals"]] == refusals


@pytest.mark.parametrize("stores", ["sqlite", "postgres"], indirect=True)
async def test_a_copy_sent_again_makes_one_pad_for_each_device(device):
    zoe = device("zoe")
    assert (await copies.check_pad_copy(zoe, LINKED))["totals"] == (-15, -30, -20, -100)
    assert await own_pads(zoe) == []
    first, second = await asyncio.gather(*(receive_pad(zoe, LINKED) for _ in "12"))
    assert first["id"] == second["id"]
    await pads.write_row(zoe._replace(token=second["token"]), first["id"], 2, DUJARDIN[1])
    await forget_pad(zoe, first["id"])
    again = await receive_pad(zoe, LINKED)
    (listed,) = await own_pads(zoe)
    assert (listed["id"], listed["token"]) == (first["id"], again["token"])
    assert [row["kind"] for row in listed["deals"]].count("deal") == 3
    assert (await receive_pad(device("lea"), LINKED))["id"] != first["id"]
    assert (await receive_pad(zoe, LINKED | {"created_at": 5}))["id"] != first["id"]
    assert await refusal(receive_pad(device(None), LINKED)) == "pad.needs_cookie"


async def test_a_copy_is_checked_like_anything_typed(device):
    zoe, first = device("zoe"), DUJARDIN[0]
    faults = {
        "rules.unknown_preset.far": {"rules": "nothing"},
        "entry.wrong_sum": {"rows": [first | {"counts": {"no_tricks.trick": [9, 0, 0, 0]}}]},
        "entry.wrong_contract": {"rows": [None, first]},
        "entry.wrong_declarer": {"rows": [first, DUJARDIN[1] | {"declarer": 3}]},
        "entry.no_doubling": {"rows": [first | {"doubles": [[1, 0]]}]},
        "entry.own_double": {"rules": DOUBLING, "rows": [DOMINO | {"doubles": [[1, 1]]}]},
        "entry.contract_used": {"rules": DOUBLING, "rows": [DOMINO, DOMINO]},
        "entry.one_each": {"rows": [FINE | {"points": [1]}]},
        "entry.too_many_rows": {"rows": [FINE] * 101},
        "field.twice": {"seatings": [{"order": [0, 1, 1, 3], "until": 1}]},
        "field.out_of_range": {"seatings": [{"order": [0, 2, 1, 3], "until": 1}] * 2},
        "move.game_over": {"rows": [None] * 9},
    }
    for code, change in faults.items():
        assert await refusal(receive_pad(zoe, LINKED | change)) == code
    assert await refusal(receive_pad(zoe, LINKED | {"players": ["A"] * 4}))
    assert await own_pads(zoe) == []


async def test_a_preview_is_what_the_pad_becomes(device):
    keeper, pad_id = await pad_with(device("zoe"), DOUBLING, [FINE | {"id": "a"}])
    state, copy = sent(await pads.read_pad(keeper, pad_id)), await copy_of(keeper, pad_id)

    async def preview(edits):
        edits = [{"row": row, "entry": entry} for row, entry in edits.items()]
        body = {"rules": copy["rules"], "pad": state, "edits": edits}
        found = await copies.preview_pad(keeper, body)
        return found["pad"], {row: reason["code"] for row, reason in found["refusals"]}

    short, refusals = await preview({0: DOMINO | OWED, 1: DOMINO | OWED})
    assert (short["to_come"][0]["compulsory"], refusals) == ([0, 1, 3], {1: "entry.contract_used"})
    # The first entry says who declares the second, whoever was named when that was typed.
    whole, refusals = await preview(
        {"a": None, 0: DOMINO | OWED, "b": FINE, 1: TRICKS | OWED | {"declarer": 0}}
    )
    await pads.undo_row(keeper, pad_id, 0, rev=1)
    for n, row in enumerate([DOMINO | OWED, FINE | {"id": "b"}, TRICKS | OWED]):
        stored = await pads.write_row(keeper, pad_id, n, row)
    assert (whole, refusals) == (stored | {"rev": 1}, {})
