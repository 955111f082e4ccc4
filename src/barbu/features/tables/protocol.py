"""Tables: opening one, its people, its state and its socket."""

from collections.abc import Mapping, Sequence
from typing import Annotated, Literal, NotRequired

from annotated_types import Interval
from typing_extensions import TypedDict

from barbu.features.tables.model.events import Agent, CutCard, Hands
from barbu.features.tables.model.portraits import Portrait
from barbu.features.tables.model.room import LONGEST_TURN, AtClub, ChatLine, Mode, ModeKind, Outcome
from barbu.rules.model import Direction, Order, Winner
from barbu.service.protocol import (
    BotStatus,
    BySeat,
    CreatedWithToken,
    Doubles,
    ErrorEvent,
    Message,
    PadSummary,
    Pong,
    Refusal,
    RuleFile,
    RulesSource,
    Taken,
    Tally,
    Token,
    request,
)


class Player(TypedDict):
    """`portrait` is a court card: the one that a person has picked, or that a bot is given."""

    name: str
    bot: str | None
    portrait: Portrait | None


TurnSeconds = Annotated[int, Interval(ge=1, le=LONGEST_TURN)] | None


@request
class NewTable(TypedDict):
    """`rules` is a preset's id or a rule file's content. `seats` has "me" once, and "open" or a
    bot level for each other seat. `guided` plays each contract once against bots, with hints.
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
    """`seq` is that of the state that was seen."""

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
    "open", or a bot level."""

    seating: int
    seats: BySeat[int | str]


@request
class Start(TypedDict):
    """`bots` is the level that fills the open seats, by default "strong"."""

    bots: NotRequired[str]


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


class Seated(Token):
    seat: int


class GuestToken(Token):
    guest: int


class OpenedTable(CreatedWithToken):
    seat: int
    code: str | None
    companions: Sequence[Seated]


class Play(TypedDict):
    seat: int
    card: str


class FinishedTrick(TypedDict):
    """`points` are what it is worth in itself, whatever the deal's end adds."""

    plays: Sequence[Play]
    winner: int
    points: int


class SuitCount(TypedDict):
    suit: str
    count: int


class Tricks(TypedDict):
    current: Sequence[Play]
    heading: str | None
    last: FinishedTrick | None
    won: Sequence[int]


class LayoutRow(TypedDict):
    suit: str
    ranks: str
    laid: str
    open: str


class Layout(TypedDict):
    rows: Sequence[LayoutRow]
    out: Sequence[int]
    after_ace: bool


class DealState(TypedDict):
    """What everybody at the table can see of a deal. Only where the most cards of one suit score,
    `by_suit` has what each seat has taken, the longest suit first."""

    index: int
    dealer: int
    declarer: int
    contract: str | None
    phase: Literal["contract", "rank", "trumps", "doubling", "tricks", "layout"]
    start_rank: str | None
    trumps: str | None
    doubles: Doubles
    is_doubling_back: bool
    owed: Sequence[int]
    unused: Sequence[Sequence[str]]
    hand_size: int
    cards_left: Sequence[int]
    points: Sequence[int]
    taken: Sequence[Sequence[Taken]]
    tricks: Tricks | None
    layout: Layout | None
    by_suit: Sequence[Sequence[SuitCount]]


class DealResult(Tally):
    declarer: int
    contract: str
    out: Sequence[int] | None
    by_suit: Sequence[Sequence[SuitCount]]


class PositionState(TypedDict):
    """The part of a table's state that changes with every move. `deal` is null until the start.
    `refusals` says, for each card that the reader may not play now, why not. Only where one device
    is passed round, `passes_to` is the person who needs it now."""

    seq: int
    seat: int | None
    turn: int | None
    hand: Sequence[str]
    legal_moves: Sequence[str]
    refusals: Mapping[str, Message]
    last_choice: int | None
    totals: Sequence[int]
    is_over: bool
    winners: Sequence[int]
    deal: DealState | None
    commitment: str | None
    bots: BotStatus
    passes_to: int | None
    last_choice_move: str | None


class TableState(PositionState):
    """Where there is a `first_card`, its holder declared first, and there was no `cut`."""

    id: str
    rules: str
    direction: Direction
    winner: Winner
    order: Order
    play: Sequence[str]
    deal_count: int
    players: Sequence[Player]
    occasion: Mode | None
    first_seq: int | None
    cut: Sequence[Sequence[CutCard]]
    first_card: str | None
    is_passed_round: bool
    deals: Sequence[DealResult]


class SeatState(Player):
    is_open: bool
    is_held: bool
    is_connected: bool


class GuestState(TypedDict):
    """`seat` is the one that they ask for, and `awaited` those who have yet to answer. If it
    `is_promised`, it is theirs from the next deal. `outcome` is why their last request ended."""

    id: int
    name: str
    portrait: Portrait | None
    is_connected: bool
    seat: int | None
    is_promised: bool
    awaited: Sequence[int]
    outcome: Outcome | None


class TurnClock(TypedDict):
    seq: int
    seconds: float


class PendingTakeBack(TypedDict):
    """Those who are `awaited` have `seconds` left to refuse."""

    seat: int
    seq: int
    move: str
    awaited: Sequence[int]
    seconds: float


class RoomState(TypedDict):
    seat: int | None
    players: Sequence[SeatState]
    watchers: int
    guest: int | None
    guests: Sequence[GuestState]
    has_free_seat: bool
    has_bots_seats: bool
    is_host_away: bool
    unready: Sequence[int]
    rematch_by: str | None
    is_shared: bool
    host: int | None
    code: str | None
    seating: int
    turn_seconds: int | None
    is_slow: bool
    late: Sequence[int]  # in a slow game, who have let a turn run out and not moved since
    allows_hints: bool
    has_hints: bool
    clock: TurnClock | None
    take_back: PendingTakeBack | None
    challenge: str | None
    rematch: str | None
    club: AtClub | None


class RoomWithChat(RoomState):
    chat: Sequence[ChatLine]


class TakenTrick(TypedDict):
    winner: int
    points: int


class PastMove(TypedDict):
    """A take-back has no `move`."""

    seq: int
    deal: int
    seat: int
    move: str | None
    by: Agent | None
    trick: TakenTrick | None


class Recap(TypedDict):
    """Unless it `is_whole`, earlier moves have been left out."""

    moves: Sequence[PastMove]
    is_whole: bool


class Shuffle(TypedDict):
    commitment: str | None
    salt: str | None
    hands: Hands


class RecordedDeal(TypedDict):
    declarer: int
    hands: Hands
    moves: Sequence[str]
    scores: Sequence[int]


class GameRecord(TypedDict):
    format: str
    version: int
    rules: RuleFile
    players: Sequence[str]
    deals: Sequence[RecordedDeal]


class StateEvent(TypedDict):
    type: Literal["state"]
    seq: int
    state: TableState


class EndedDeal(TypedDict):
    """Its last position, and its result."""

    hand: Sequence[str]
    deal: DealState
    result: DealResult


class MoveEvent(TypedDict):
    type: Literal["move"]
    seq: int
    seat: int
    move: str
    by: Agent | None
    state: PositionState
    ended: NotRequired[EndedDeal]
    players: NotRequired[Sequence[Player]]  # if a latecomer sits down for the next deal


class TakeBackEvent(TypedDict):
    type: Literal["take_back"]
    seq: int
    seat: int
    state: PositionState


class RoomEvent(TypedDict):
    type: Literal["company"]
    company: RoomState


class ChatEvent(TypedDict):
    """`is_past` marks the lines that were there before the socket opened."""

    type: Literal["chat"]
    lines: Sequence[ChatLine]
    is_past: bool


class RefusedEvent(Refusal):
    """Answers a move that was sent on the socket, which stays open. `seq` is the move's."""

    type: Literal["refused"]
    status: int
    seq: int | None


GameEvent = StateEvent | MoveEvent | TakeBackEvent
TableEvent = GameEvent | RoomEvent | ChatEvent | RefusedEvent | Pong | ErrorEvent


class TableSummary(PadSummary):
    """`people` are the seats that are not bots'."""

    rules: str
    people: Sequence[int]
    occasion: ModeKind | None
    is_waiting: bool
    is_passed_round: NotRequired[bool]
    totals: Sequence[int]


Aid = Literal["hints", "take_backs", "finisher"]


class Aids(TypedDict):
    """What helped a seat."""

    used: Sequence[Aid]


class OwnSeats(TypedDict):
    seats: Sequence[Seated]
    is_passed_round: bool
