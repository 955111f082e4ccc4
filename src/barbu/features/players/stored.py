"""What only a server keeps of a player."""

from __future__ import annotations

from collections.abc import Collection, Sequence
from typing import NamedTuple

from barbu.features.pads.store import DevicePad
from barbu.features.tables.model.room import Person
from barbu.features.tables.store import DeviceTable
from barbu.service.credentials import Credential


class Unlisted(NamedTuple):
    """What is a player's, though no column says so."""

    token_hashes: Collection[str] = ()  # of what they took off their list, and of their companions
    watched: Collection[str] = ()  # the tables where they are a guest


class Owner(NamedTuple):
    """A player, at one of their devices."""

    key: str
    device: Credential  # which is stored if it is new
    unlisted: Unlisted = Unlisted()


class Changed(NamedTuple):
    """The tables and pads that were changed behind the use cases' back."""

    tables: Collection[str] = ()
    pads: Collection[str] = ()
    leavers: Sequence[tuple[str, Person]] = ()  # by table, those made anonymous in a game in play


class OwnGame(NamedTuple):
    row: DeviceTable | DevicePad
    origin: str | None
    is_own_turn: bool = False
    due_at: float | None = None
