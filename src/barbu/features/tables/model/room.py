"""All of a table but its game: the seats, the host, the options and the chat."""

from __future__ import annotations

from collections.abc import Collection, Iterable
from dataclasses import dataclass, replace
from typing import Any, Literal, NamedTuple

from typing_extensions import TypedDict

from barbu.features.tables.model.portraits import Portrait
from barbu.refusals import ConflictError, ForbiddenError, RequestError
from barbu.rules.fields import Field
from barbu.rules.limits import PLAYER_NAME_LENGTH
from barbu.service import tokens
from barbu.service.people import Parting, Person, PlayerId, Sitting

CHAT_LINES_KEPT = 40
LONGEST_LIVE_TURN = 3600  # seconds; a longer one makes a slow game
LONGEST_TURN = 14 * 24 * 3600
_MOST_SITTINGS = 100  # more than the seats, the guests and the chat can name
_BOT_MARK = " (bot)"  # the same in every language

LineKind = Literal[
    "said",
    "host",
    "held",
    "left",
    "returned",
    "refused",
    "hints_on",
    "hints_off",
    "timer_on",  # its text is the seconds
    "timer_off",
    "took_back",
    "lapsed",
    "watching",
    "let_in",
    "joined",  # its text is the name of the bot that made way
    "sent_away",
    "seated",  # by a club's organiser
]
# Why a guest's request has ended without a seat.
Outcome = Literal["refused", "taken", "returned"]
# Somebody's part in a request: they made it, are to answer it, or have the seat that it is for.
Role = Literal["asks", "answers", "holds"]
ModeKind = Literal["lesson", "practice", "daily", "challenge"]  # "lesson" is a guided game


def public_id(person: Person | None) -> str | None:
    """Names a person to the others at their table and its rematches. It proves nothing."""
    return tokens.fingerprint(f"public/{person}")[:12] if person else None


class Seat(NamedTuple):
    """A place at the table. It is open unless it has a person, or a bot's level."""

    name: str = ""
    bot: str | None = None
    person: Person | None = None
    is_held: bool = False  # a bot plays here until the person is back
    portrait: Portrait | None = None  # the one that its person has picked
    is_unready: bool = False  # its person has yet to come from the last game to this rematch
    first_deal: int = 0  # a latecomer's; a bot played the deals before that index
    had_hint: bool = False
    took_back: bool = False
    is_outside_bot: bool = False  # its person is somebody's own program, and has said so

    @property
    def is_open(self) -> bool:
        return not self.bot and not self.person

    @property
    def is_playing(self) -> bool:
        """Says whether a person makes their own moves here."""
        return bool(self.person) and not self.is_held

    @property
    def has_a_say(self) -> bool:
        """Says whether somebody plays here who can be host, be asked, and be kept waiting."""
        return self.is_playing and not self.is_outside_bot

    @property
    def recorded_name(self) -> str:
        """A record has only names, so that is where it marks an outside bot."""
        mark = _BOT_MARK if self.is_outside_bot else ""
        return (self.name or "?")[: PLAYER_NAME_LENGTH - len(mark)] + mark


@dataclass(frozen=True, slots=True)
class ChatLine:
    """Something that a player said, or that happened to them."""

    id: int
    kind: LineKind
    seat: int | None
    name: str
    text: str
    guest: int | None = None  # the id of the watcher whose line it is
    person: Person | None = None  # whose line it is; it is never sent


@dataclass(frozen=True, slots=True)
class Guest:
    """A watcher with a token, which becomes a seat's if they are let in."""

    id: int
    person: Person
    name: str = ""  # none is needed to ask for one's own seat
    portrait: Portrait | None = None
    seat: int | None = None  # the seat that they ask for
    is_promised: bool = False  # that seat is theirs from the next deal
    agreed: tuple[int, ...] = ()  # the seats that have said yes
    outcome: Outcome | None = None  # how their last request ended

    def asking(self, seat: int | None, outcome: Outcome | None = None) -> Guest:
        return replace(self, seat=seat, is_promised=False, agreed=(), outcome=outcome)

    def as_seat(self) -> Seat:
        return Seat(self.name, None, self.person, portrait=self.portrait)


@dataclass(frozen=True, slots=True)
class Proposal:
    """A request to take back the move of that `seq`, and all after it."""

    seat: int
    seq: int
    agreed: tuple[int, ...]
    until: float = 0  # when the time to answer ends; 0 if there is nobody to ask
    absent: tuple[int, ...] = ()  # the seats that are not waited for


@dataclass(frozen=True, slots=True)
class Pause:
    """A past request to take back a move, for which play was paused. They are rationed."""

    deal: int
    seat: int
    seq: int


class Origin(TypedDict):
    """The position in a review that practice starts from."""

    review: str
    deal: int
    index: int
    score: int | None


@dataclass(frozen=True, slots=True)
class Mode:
    """What makes a table other than an ordinary game. `contest` says whose cards it has; until
    `sealed_until`, only those who have finished that contest may see them."""

    kind: ModeKind
    contest: str | None
    sealed_until: float
    origin: Origin | None


GUIDED = Mode("lesson", None, 0, None)  # each contract once against bots, with hints


@dataclass(frozen=True, slots=True)
class AtClub:
    """The club in whose standings a table counts. In duplicate, others have the same deals."""

    id: str
    night: str | None = None
    is_duplicate: bool = False


class Permissions(NamedTuple):
    """What a kind of table allows its players."""

    hints: bool
    take_backs: bool = True
    finishing: bool = True  # a person who is alone with bots may have one finish a deal
    open_seats: bool = True  # a latecomer may be handed a bot's seat


_WITH_HINTS, _WITHOUT_HINTS = Permissions(hints=True), Permissions(hints=False)
_AT_CLUB = Permissions(hints=False, finishing=False)
_DUPLICATE = Permissions(hints=False, take_backs=False, finishing=False, open_seats=False)
_CONTEST = Permissions(hints=False, take_backs=False, finishing=False)
_BY_MODE = {GUIDED.kind: _WITH_HINTS, "practice": _WITHOUT_HINTS}


@dataclass(frozen=True, slots=True)
class Room:
    seats: tuple[Seat, ...]
    code: str | None = None
    host: int | None = None
    is_shared: bool = False  # opened for more than one device
    is_passed_round: bool = False  # several people play on the host's device
    waits_for_host: bool = False
    seating: int = 0  # counts the changes of seats, so that the host arranges only what they saw
    turn_seconds: int | None = None
    timer_from: float = 0  # when the timer was last started; no turn counts from earlier
    proposal: Proposal | None = None
    pauses: tuple[Pause, ...] = ()  # those of the last deal that had any
    chat: tuple[ChatLine, ...] = ()
    rematch: str | None = None  # the id of the next table
    challenge: str | None = None  # the id of the contest that was made of this game
    allows_hints: bool = False  # the host's choice, which counts only among several people
    mode: Mode | None = None
    finishing: int | None = None  # the last deal that a bot was asked to finish
    guests: tuple[Guest, ...] = ()
    last_guest: int = 0  # no id is given twice, so that a late answer lets no stranger in
    rematch_by: str | None = None  # the name of who asked for `rematch`, or else for this table
    is_host_away: bool = False  # the host has left the waiting room, so anybody may start
    club: AtClub | None = None
    sittings: tuple[Sitting, ...] = ()  # a person who has none has deleted their player

    @property
    def permissions(self) -> Permissions:
        if self.mode:
            return _BY_MODE.get(self.mode.kind, _CONTEST)
        if self.club:
            return _DUPLICATE if self.club.is_duplicate else _AT_CLUB
        has_hints = self.allows_hints or self.is_passed_round or self.is_solo
        return _WITH_HINTS if has_hints else _WITHOUT_HINTS

    @property
    def is_solo(self) -> bool:
        return len([seat for seat in self.seats if not seat.bot]) == 1

    @property
    def is_slow(self) -> bool:
        """In a slow game, people come for their turn and go again."""
        return self.is_shared and (self.turn_seconds or 0) > LONGEST_LIVE_TURN

    @property
    def is_ready(self) -> bool:
        return not self.waits_for_host and not any(seat.is_open for seat in self.seats)

    @property
    def people(self) -> list[int]:
        return [number for number, seat in enumerate(self.seats) if seat.person]

    @property
    def playing(self) -> list[int]:
        return [number for number, seat in enumerate(self.seats) if seat.is_playing]

    @property
    def with_a_say(self) -> list[int]:
        return [number for number, seat in enumerate(self.seats) if seat.has_a_say]

    def with_a_say_among(self, people: Collection[Person]) -> list[int]:
        return [number for number in self.with_a_say if self.seats[number].person in people]

    def find(self, person: Person | None) -> int | None:
        for number, seat in enumerate(self.seats if person else ()):
            if seat.person == person:
                return number
        return None

    def has(self, person: Person) -> bool:
        return self.find(person) is not None or self.find_guest(person) is not None

    def player_at(self, number: int) -> PlayerId | None:
        sitting = self.sitting_of(self.seats[number].person)
        return sitting.player if sitting else None

    def sitting_of(self, person: Person | None) -> Sitting | None:
        return next((each for each in self.sittings if each.person == person), None)

    def parting_of(self, player: PlayerId) -> Parting | None:
        """Says why the player is no longer here, unless they have come back since."""
        own = [each.parting for each in self.sittings if each.player == player and each.parting]
        return "sent_away" if "sent_away" in own else next(iter(own), None)

    def require_welcome(self, player: PlayerId) -> None:
        if self.parting_of(player) == "sent_away":
            raise ForbiddenError("parting.sent_away")

    def find_player(self, player: PlayerId) -> int | None:
        """Finds the seat by which this table is on the player's list."""
        own = (each.person for each in self.sittings if each.player == player and each.is_listed)
        return next((seat for seat in map(self.find, own) if seat is not None), None)

    def seat_of(self, person: Person) -> int:
        seat = self.find(person)
        if seat is None:
            raise ForbiddenError("table.not_your_seat")
        return seat

    def named_seat(self, number: int) -> Seat:
        """Gives the seat that a request names, and refuses a number that is out of range."""
        return self.seats[Field(number, "seat", RequestError).integer(0, len(self.seats) - 1)]

    def find_guest(self, person: Person | None) -> Guest | None:
        return next((each for each in self.guests if each.person == person), None)

    def guest_of(self, player: PlayerId) -> Guest | None:
        own = (each.person for each in self.sittings if each.player == player)
        return next(filter(None, map(self.find_guest, own)), None)

    def require_host(self, person: Person) -> int:
        if (seat := self.seat_of(person)) != self.host:
            raise ForbiddenError("table.host_only")
        return seat

    def require_own_devices(self) -> None:
        if self.is_passed_round:
            raise ConflictError("passing.one_device")

    def with_seat(self, number: int, seat: Seat) -> Room:
        return replace(self, seats=(*self.seats[:number], seat, *self.seats[number + 1 :]))

    def with_facts(self, number: int, **facts: Any) -> Room:
        """Changes some fields of one seat."""
        return self.with_seat(number, self.seats[number]._replace(**facts))

    def with_sittings(self, *new: Sitting) -> Room:
        """Adds or replaces these. Past a limit, it forgets somebody of whom no trace is left."""
        sittings = {each.person: each for each in (*self.sittings, *new)}
        if len(sittings) > _MOST_SITTINGS:
            traces: Iterable[Seat | Guest | ChatLine] = (*self.seats, *self.guests, *self.chat)
            named = {each.person for each in traces}
            gone = (each for each in self.sittings if each.person not in named)
            least = min(gone, key=lambda s: (s.parting == "sent_away", s.left_seat is not None))
            del sittings[least.person]
        return replace(self, sittings=tuple(sittings.values()))

    def with_arrival(self, new: Sitting) -> Room:
        """Lets in a player who has not been sent away, and forgets why they went before."""
        self.require_welcome(new.player)
        own = (each._replace(parting=None) for each in self.sittings if each.player == new.player)
        return self.with_sittings(*own, new)

    def with_sitting_facts(self, person: Person | None, **facts: Any) -> Room:
        own = (each._replace(**facts) for each in self.sittings if each.person == person)
        return self.with_sittings(*own)

    def without_guests(self, *gone: Guest | None) -> Room:
        return replace(self, guests=tuple(each for each in self.guests if each not in gone))

    def with_guest(self, guest: Guest) -> Room:
        return replace(self, guests=tuple(guest if g.id == guest.id else g for g in self.guests))

    def without_requests(self, seat: int, outcome: Outcome) -> Room:
        left = (each.asking(None, outcome) if each.seat == seat else each for each in self.guests)
        return replace(self, guests=tuple(left))

    def with_line(self, kind: LineKind, who: int | Guest, text: str = "") -> Room:
        """Adds a line to the chat, from a seat or from a guest."""
        number = self.chat[-1].id + 1 if self.chat else 1
        if isinstance(who, Guest):
            line = ChatLine(number, kind, None, who.name, text, who.id, who.person)
        else:
            seat = self.seats[who]
            line = ChatLine(number, kind, who, seat.name, text, None, seat.person)
        return replace(self, chat=(*self.chat, line)[-CHAT_LINES_KEPT:])
