"""The values that a server keeps of its clubs."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from typing_extensions import TypedDict

from barbu.features.clubs.model.draw import Draw
from barbu.features.clubs.model.results import Form, MemberId, MemberRecord, Result, Seating
from barbu.features.clubs.protocol import GameKind
from barbu.features.pads.store import StoredPad, Writer
from barbu.rules.model import Winner
from barbu.service.protocol import RuleFile, Words


class Member(NamedTuple):
    """One who is removed keeps their row, so that their games still name them and an organiser
    can restore them. Until then its token, link and role count for nothing."""

    id: MemberId
    name: str
    is_organiser: bool = False
    token_hash: str | None = None
    device_hash: str | None = None
    ticket: str | None = None
    is_removed: bool = False
    link_hash: str | None = None  # of a personal link, by which a device becomes this member
    link_until: float = 0

    @property
    def has_left(self) -> bool:
        """Whether they have had a token and given it up."""
        return not self.token_hash and bool(self.ticket or self.device_hash)


class Club(NamedTuple):
    id: str
    name: str
    rules: RuleFile | None
    is_listed: bool
    salt: str  # with an organiser's token, it gives their invitation again
    invitations: Sequence[str]  # hashes
    rev: int  # of all this and the members
    members: Sequence[Member]


class ContractName(TypedDict):
    rules_name: Words
    name: Words


class NamedResult(Result):
    names: Mapping[str, ContractName]  # of its contracts


class Tally(TypedDict):
    """Some games of a season, added up for some of its members."""

    records: Mapping[MemberId, MemberRecord]
    names: Mapping[str, ContractName]


class Season(NamedTuple):
    """`forms` and its `Tally` take in the first `tallied` of its games. A correction to any game
    raises `edition`, and puts `tallied` back to 0."""

    number: int
    name: str
    started_at: float
    games: int
    edition: int
    tallied: int
    forms: Mapping[MemberId, Form]


class Night(NamedTuple):
    id: str
    club_id: str
    at: float
    kind: GameKind
    is_duplicate: bool
    rules_name: Words
    winner: Winner
    table_ids: Sequence[str]
    draw: Draw
    closed_after: Sequence[int] | None = None  # the deals done at each table, if it was closed


class NightProgress(NamedTuple):
    """By table. One that has gone is at its start."""

    night: Night
    deals_done: Sequence[int]
    are_over: Sequence[bool]

    @property
    def is_over(self) -> bool:
        return self.night.closed_after is not None or all(self.are_over)

    @property
    def open_deals(self) -> int | None:
        """How many deals of a duplicate night anybody may see; None for all."""
        return None if self.is_over else min(self.deals_done)


class PadToCreate(NamedTuple):
    pad: StoredPad
    keeper: Writer
    members: Seating


class StoredGame(NamedTuple):
    """`members` are by the seats that the game began in."""

    id: str
    club_id: str
    kind: GameKind
    night_id: str | None
    members: Seating
    rev: int  # of a pad
    number: int | None  # in its season, from when it first ended
    result: NamedResult | None
    is_struck: bool


class Count(NamedTuple):
    """What a game has come to, as of that revision of a pad."""

    game_id: str
    rev: int
    result: NamedResult | None
