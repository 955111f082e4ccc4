"""Who is who: players, what they hold at tables, pads and clubs, and the secrets that prove it."""

from __future__ import annotations

from dataclasses import dataclass, field
from typing import Literal, NamedTuple, NewType, Protocol

from barbu.service import tokens
from barbu.service.tokens import SecretHash

PlayerId = NewType("PlayerId", str)  # never shown to anybody
# A player as one seat, pen or membership knows them. It is what a token stands for.
Person = NewType("Person", str)
Ending = Literal["cut_off", "deleted"]  # why a device is no longer its player's
Parting = Literal["left", "moved", "freed", "sent_away"]  # why a person is no longer at a table


class Sitting(NamedTuple):
    """Whose a person at a table is. It stays when they have gone, since their chat does."""

    person: Person
    player: PlayerId
    is_listed: bool = True  # among the player's games
    # The seat that has passed from them to somebody else, as in another's practice of their game.
    left_seat: int | None = None
    parting: Parting | None = None


class Pen(NamedTuple):
    """A player's place among the writers of a pad."""

    person: Person
    player: PlayerId
    is_keeper: bool = False  # the keeper may take the other pens back
    is_listed: bool = True
    can_write: bool = True  # a copy of a device's pad is corrected only on that device
    sponsor: PlayerId | None = None  # at a club, the member who took it or first lent it


class Member(NamedTuple):
    """A place in a club. One who is removed is kept, so that their games still name them."""

    id: str
    name: str
    is_organiser: bool = False
    person: Person | None = None  # None if they have no device, or have chosen to leave
    player: PlayerId | None = None
    is_removed: bool = False
    barred_at: int = 0  # the club's `edition` since an organiser removed them


GrantKind = Literal[
    "newcomer",  # a cookie of which nothing is stored yet, or a caller with none
    "device",  # a cookie
    "owner",  # whoever holds a device that runs Barbu itself; its subject is any person there
    "token",  # its subject is a person
    "invitation",  # its subject is a club
    "personal",  # its subject is a member
    "code",
    "recovery",
]


class Grant(NamedTuple):
    """What one secret allows. It ends when the device that gave it is no longer the player's."""

    hash: SecretHash | None
    kind: GrantKind
    player: PlayerId | None  # who gave it; not known of a link from version 0.1
    device: SecretHash | None = None
    subject: str = ""
    edition: int = 0  # of the club that it invites to
    created_at: float = 0


class Grants(Protocol):
    async def find(self, token: str, /) -> Grant | None: ...
    async def keep(self, actor: Actor, /) -> None:
        """Stores those of the actor's new grants that are not stored yet."""


@dataclass(frozen=True, slots=True)
class Actor:
    """Whom a write is for. The write holds only if `by` still does, and stores `given` with it."""

    by: Grant
    secret: str | None = field(repr=False)
    now: float
    given: list[Grant] = field(default_factory=list)

    @property
    def player(self) -> PlayerId:
        assert self.by.player
        return self.by.player

    def token_for(self, person: Person | None) -> str:
        """Gives a token for one of this player's persons. One cookie always gets the same."""
        assert person
        if self.by.kind == "owner":
            return person
        if self.secret and self.by.subject == person:
            return self.secret
        return self.give("token", person, tokens.derived(self.secret, person))

    def give(self, kind: GrantKind, subject: str, secret: str, edition: int = 0) -> str:
        hashed, device = tokens.fingerprint(secret), self.by.device
        self.given.append(Grant(hashed, kind, self.player, device, subject, edition, self.now))
        return secret


def new_person() -> Person:
    return Person(tokens.new_id())


def newcomer(cookie: str | None = None) -> Grant:
    """A cookie's player is the same each time, so that two first requests make only one."""
    if cookie is None:
        return Grant(None, "newcomer", PlayerId(tokens.new_id()))
    hashed = tokens.fingerprint(cookie)
    return Grant(hashed, "newcomer", PlayerId(tokens.id_for(cookie, "player")), hashed)
