"""Upgrades a room that release 0.1.0 stored, in a database or on a device.

It had lists, by seat, of what each seat now says for itself. Migration 0016 uses this file, so
what it gives must not change.
"""

from __future__ import annotations

from typing import Any

_FLAGS = {"is_unready": "unready", "had_hint": "hinted", "took_back": "took_back"}
_SECRETS = ("token_hash", "device_hash", "ticket")
_LISTS = ("portraits", "latecomers", "latecomers_since", *_FLAGS.values())


def facts_of_seat(room: Any, seat: int) -> dict[str, Any]:
    """Gives the new fields of one seat. A damaged room may raise anything."""
    portraits = dict(enumerate(room.get("portraits", ())))
    since = dict(zip(room.get("latecomers", ()), room.get("latecomers_since", ()), strict=False))
    flags = {field: seat in room.get(old, ()) for field, old in _FLAGS.items()}
    return {"portrait": portraits.get(seat), "first_deal": since.get(seat, 0), **flags}


def without_lists(room: Any) -> dict[str, Any]:
    """Gives the rest of the room, under today's keys."""
    return {"pauses" if key == "holds" else key: room[key] for key in room if key not in _LISTS}


def upgraded(room: Any, player: str) -> dict[str, Any]:
    """Upgrades a device's room, whose people are all that player's. Today's is left as it is."""
    if "sittings" in room:
        return dict(room)
    seats, sittings = [], []
    for number, old in enumerate(room["seats"]):
        person, rest = old["token_hash"], {key: old[key] for key in old if key not in _SECRETS}
        seats.append(facts_of_seat(room, number) | rest | {"person": person})
        if person:
            sittings.append(
                {"person": person, "player": player, "is_listed": number == room["host"]}
            )
    return without_lists(room) | {"seats": seats, "sittings": sittings}
