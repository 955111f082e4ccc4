"""The bodies of the requests that are made of tables."""

from typing import Annotated, NotRequired

from annotated_types import Interval
from typing_extensions import TypedDict

from barbu.features.tables.model.portraits import Portrait
from barbu.features.tables.model.room import LONGEST_TURN
from barbu.service.protocol import BySeat, RulesSource, request

TurnSeconds = Annotated[int, Interval(ge=1, le=LONGEST_TURN)] | None


@request
class NewTable(TypedDict):
    """`rules` is a preset's id or a rule file's content. `seats` has "me" once, and "open" or a
    bot for each other seat. `guided` plays each contract once against bots, with hints.
    `companions` names other people on the same device, each of whom has one more "me".
    `portraits` are the opener's and theirs. `short` plays the short game of rules that have one."""

    rules: RulesSource
    seats: BySeat[str]
    name: NotRequired[str]
    wait_for_host: NotRequired[bool]
    turn_seconds: NotRequired[TurnSeconds]
    guided: NotRequired[bool]
    companions: NotRequired[BySeat[str]]
    portraits: NotRequired[BySeat[Portrait | None]]
    short: NotRequired[bool]


@request
class NewMove(TypedDict):
    """`seq` is that of the state that was seen. Where it `can_claim`, `move` may be "claim"."""

    seq: Annotated[int, Interval(ge=0, lt=2**31)]
    move: str


@request
class DealToFinish(TypedDict):
    """`deal` is the `index` of the deal that was seen."""

    deal: Annotated[int, Interval(ge=0, lt=2**31)]


@request
class NewPlayer(TypedDict):
    name: str
    portrait: NotRequired[Portrait | None]


@request
class NewSeat(NewPlayer):
    """A program that plays by itself says `is_outside_bot`, and the table shows it as a bot."""

    is_outside_bot: NotRequired[bool]


@request
class NewGuest(TypedDict, total=False):
    """No name is needed to ask for a person's seat."""

    name: str
    portrait: Portrait | None


@request
class SeatRequest(TypedDict):
    seat: int | None


@request
class NewHost(TypedDict):
    seat: int


@request
class NewPortrait(TypedDict):
    portrait: Portrait | None


@request
class Arrangement(TypedDict):
    """`seating` is the company's, as it was seen. Each of `seats` is where a person sits now,
    "open", or a bot."""

    seating: int
    seats: BySeat[int | str]


@request
class Start(TypedDict):
    """`bots` is the bot that fills the open seats, by default "strong", or several in turn."""

    bots: NotRequired[str | BySeat[str]]


@request
class TableOptions(TypedDict, total=False):
    """What is left out stays as it is. A `turn_seconds` of null is no timer, and one of more
    than 3600 makes a slow game."""

    turn_seconds: TurnSeconds
    allows_hints: bool


@request
class Said(TypedDict):
    text: str


@request
class TakeBackRequest(TypedDict):
    """`seq` is that of the move to be taken back. Nobody moves until the request is settled, and
    it is granted unless somebody refuses in time."""

    seq: int


@request
class TakeBackAnswer(TypedDict):
    seq: int
    agree: bool
