"""Who is host, and the options that the host sets."""

from __future__ import annotations

from collections.abc import Collection, Mapping
from dataclasses import replace
from typing import Any

from barbu.features.tables.model.commands import Situation, command
from barbu.features.tables.model.room import Room
from barbu.refusals import ConflictError
from barbu.service.people import Person


@command
def set_options(at: Situation, person: Person, options: Mapping[str, Any]) -> Room:
    """Each change is announced in the chat, and a new time limit allows a whole turn."""
    at.room.require_own_devices()
    host, room = at.room.require_host(person), replace(at.room, **options)
    if room.allows_hints and room.club:
        raise ConflictError("club.no_hints")
    if (seconds := room.turn_seconds) != at.room.turn_seconds:
        room = replace(room, timer_from=at.times.now)
        room = room.with_line("timer_on" if seconds else "timer_off", host, str(seconds or ""))
    if room.allows_hints != at.room.allows_hints:
        room = room.with_line("hints_on" if room.allows_hints else "hints_off", host)
    return room


@command
def hand_on_host(at: Situation, person: Person, seat: int) -> Room:
    host = at.room.require_host(person)
    if seat not in at.room.with_a_say:
        raise ConflictError("table.cannot_host")
    return at.room if seat == host else _with_host(at.room, seat)


@command
def check_host(at: Situation) -> Room:
    """Replaces a host who has been gone for too long; or, before the start, lets others start."""
    table, room, presence = at.table, at.room, at.presence
    if room.host is not None and not presence.is_gone(room.seats[room.host], table.timeouts.host):
        return replace(room, is_host_away=False) if room.is_host_away else room
    if room.host is not None and table.position and not table.may_be_missed(room.host):
        return room
    heirs = room.with_a_say_among(presence.connected)
    if heirs and table.position is None:  # the host may only be sending the invitation
        return replace(room, is_host_away=True)
    return _with_host(room, heirs[0]) if heirs else room


def with_able_host(room: Room, connected: Collection[Person]) -> Room:
    """Replaces a host who has left by somebody who is connected, or else by anybody."""
    heirs = room.with_a_say_among(connected) or room.with_a_say
    return _with_host(room, heirs[0]) if heirs and room.host not in room.playing else room


def _with_host(room: Room, seat: int) -> Room:
    return replace(room, host=seat, is_host_away=False).with_line("host", seat)
