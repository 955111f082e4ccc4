"""Who is at a table, and what they have said and agreed. Immutable, and apart from the game."""

from __future__ import annotations

from dataclasses import dataclass, replace
from typing import Any, Literal, NamedTuple

from pydantic import TypeAdapter

from barbu.bots.levels import LEVELS
from barbu.server.errors import ForbiddenError
from barbu.server.storage.damage import require

CHAT_LINES_KEPT = 40
CHAT_LENGTH = 200

LineKind = Literal["said", "host", "held", "left", "returned", "refused", "hints_on", "hints_off"]


class Seat(NamedTuple):
    """A person's if it has a token, a bot's if it has a level, and else open."""

    name: str = ""
    bot: str | None = None
    token_hash: str | None = None
    device_hash: str | None = None
    ticket: str | None = None  # with the device's key, it gives the token again
    is_held: bool = False  # by a bot, until the person is back

    @property
    def is_open(self) -> bool:
        return not self.bot and not self.token_hash

    @property
    def is_playing(self) -> bool:
        """A person who makes their own moves."""
        return bool(self.token_hash) and not self.is_held


class Line(NamedTuple):
    """Something that a player said, or that happened to them."""

    id: int
    kind: LineKind
    seat: int | None
    name: str
    text: str = ""


class Proposal(NamedTuple):
    """To take back the move of that `seq`, and all after it."""

    seat: int
    seq: int
    agreed: tuple[int, ...]


class Occasion(NamedTuple):
    """Why a table is not an ordinary one: a lesson, practice, a daily deal or a challenge."""

    kind: str
    contest: str | None = None  # whose cards these are
    sealed_until: float = 0  # for all but those who have finished that contest
    origin: dict[str, Any] | None = None  # of practice: the position in a review


@dataclass(frozen=True, slots=True)
class Company:
    seats: tuple[Seat, ...]
    rev: int = 0
    code: str | None = None
    host: int | None = None
    is_shared: bool = False  # opened for more than one person
    waits_for_host: bool = False
    seating: int = 0  # counts the changes of seats, so that the host arranges only what they saw
    turn_seconds: int | None = None
    proposal: Proposal | None = None
    chat: tuple[Line, ...] = ()
    rematch: str | None = None
    challenge: str | None = None  # that was made of this game
    allows_hints: bool = False  # the host's word, which counts only among several people
    occasion: Occasion | None = None

    @property
    def is_contest(self) -> bool:
        return bool(self.occasion and self.occasion.kind in ("daily", "challenge"))

    @property
    def has_hints(self) -> bool:
        if self.occasion:
            return self.occasion.kind == "lesson"
        return self.allows_hints or sum(not seat.bot for seat in self.seats) == 1

    def on(self, occasion: Occasion) -> Company:
        return replace(self, occasion=occasion)

    def find(self, person: str | None) -> int | None:
        """`person` is the hash of a token, so comparing it gives nothing away."""
        hashes = [seat.token_hash for seat in self.seats]
        return hashes.index(person) if person and person in hashes else None

    def seat_of(self, person: str) -> int:
        seat = self.find(person)
        if seat is None:
            raise ForbiddenError("table.not_your_seat")
        return seat

    def with_seat(self, number: int, seat: Seat) -> Company:
        return replace(self, seats=(*self.seats[:number], seat, *self.seats[number + 1 :]))

    def with_line(self, kind: LineKind, seat: int, text: str = "") -> Company:
        number = self.chat[-1].id + 1 if self.chat else 1
        line = Line(number, kind, seat, self.seats[seat].name, text)
        return replace(self, chat=(*self.chat, line)[-CHAT_LINES_KEPT:])

    def to_data(self) -> dict[str, Any]:
        """All but what has columns of its own."""
        return {name: getattr(self, name) for name in _PLAIN_FIELDS} | {
            "proposal": self.proposal and self.proposal._asdict(),
            "occasion": self.occasion and self.occasion._asdict(),
            "chat": [line._asdict() for line in self.chat],
        }

    @classmethod
    def from_data(
        cls, data: dict[str, Any], seats: tuple[Seat, ...], rev: int, code: str | None
    ) -> Company:
        """Raises for data of another shape."""
        company = _SHAPE.validate_python(data | {"seats": seats, "rev": rev, "code": code})
        asked = company.proposal
        named = company.host, *(line.seat for line in company.chat), asked and asked.seat
        require(all(seat is None or seat in range(len(seats)) for seat in named))
        require(all(seat.bot is None or seat.bot in LEVELS for seat in seats))
        return company


_SHAPE = TypeAdapter(Company)
_PLAIN_FIELDS = (
    "host",
    "is_shared",
    "waits_for_host",
    "seating",
    "turn_seconds",
    "rematch",
    "challenge",
    "allows_hints",
)
