"""What a device makes of a stored room, and what dates a game in a list."""

import json

import pytest

from barbu.device.codec import to_json
from barbu.device.rows import TableRow, if_sound
from barbu.features.tables.use_cases import seats
from support.released import PHONE
from support.use_cases import Player, own_tables

RELEASED = json.loads(PHONE["rows"][f"table/{PHONE['finished_table']}"])


def read_with(**fields):
    return if_sound(TableRow, "", json.dumps(RELEASED | {"room": RELEASED["room"] | fields}))


def test_each_list_of_a_released_room_goes_to_its_seats_and_stays_there():
    row = read_with(
        portraits=[None, "QH", None, None],
        latecomers=[2],
        latecomers_since=[3],
        unready=[1, 2],
        hinted=[0],
        took_back=[3],
        holds=[{"deal": 1, "seat": 3, "seq": 40}],
    )
    facts = [
        (s.portrait, s.first_deal, s.is_unready, s.had_hint, s.took_back) for s in row.room.seats
    ]
    assert facts == [
        (None, 0, False, True, False),
        ("QH", 0, True, False, False),
        (None, 3, True, False, False),
        (None, 0, False, False, True),
    ]
    assert [pause.seq for pause in row.room.pauses] == [40]
    assert if_sound(TableRow, "", to_json(row)) == row


@pytest.mark.parametrize(
    "fields",
    [
        {"portraits": 7},
        {"portraits": ["KH"]},
        {"host": 4},
        {"proposal": {"seat": 9, "seq": 1, "agreed": []}},
    ],
)
def test_a_room_that_makes_no_sense_is_damaged(fields):
    assert read_with(**fields) is None


@pytest.mark.anyio
async def test_a_new_portrait_does_not_date_a_game_anew_but_a_new_player_does(
    device, stopped_clock
):
    zoe = await Player.opening(device("zoe"), ["me", "open", "open"])
    opened_at = stopped_clock.now()
    stopped_clock.skip(60)
    await zoe.do(seats.set_portrait, portrait="QH")
    assert [game["played_at"] for game in await own_tables(zoe.caller)] == [opened_at]
    await zoe.friend(device("lea"), "Léa")
    assert [game["played_at"] for game in await own_tables(zoe.caller)] == [opened_at + 60]
