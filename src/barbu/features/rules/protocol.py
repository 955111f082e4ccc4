"""What the home page needs: rules, bots, a device's games, and the server itself."""

from collections.abc import Sequence
from typing import Annotated, Literal, NotRequired

from annotated_types import Interval, Len
from typing_extensions import TypedDict

from barbu.features.tables.model.room import ModeKind
from barbu.rules.page import RulesPage
from barbu.service.protocol import (
    BotStatus,
    Matching,
    Message,
    RuleFile,
    RulesSource,
    Words,
    request,
)


@request
class RulesToCheck(TypedDict):
    """A preset's id, or a rule file's content.

    With `is_stored`, rules that an earlier version accepted pass, even if a new game refuses them.
    """

    rules: RulesSource
    is_stored: NotRequired[bool]


class CheckedRules(TypedDict):
    """The rules whole: as data, as a file and as a page."""

    rules: RuleFile
    file: str
    page: RulesPage
    notes: Sequence[Message]


class Bots(TypedDict):
    """The levels that can take a seat, weakest first, and whether the strongest are ready."""

    levels: Sequence[str]
    status: BotStatus


class PadSummary(TypedDict):
    rules_name: Words
    players: Sequence[str]
    deals_done: int
    deal_count: int
    winners: Sequence[int]


class TableSummary(PadSummary):
    """`people` are the seats that are not bots'."""

    rules: str
    people: Sequence[int]
    occasion: ModeKind | None
    is_waiting: bool
    is_passed_round: NotRequired[bool]
    totals: Sequence[int]


class Listed(TypedDict):
    """With `is_damaged`, what is stored cannot be read and the summary says nothing. A game with
    an `origin` is a copy of the one that has this id on a device."""

    id: str
    token: str
    played_at: float
    origin: str | None
    is_damaged: bool


class ListedTable(Listed, TableSummary):
    """`is_own_turn` and `due_at` are given for a table with other people."""

    seat: int
    is_own_turn: bool
    due_at: float | None


class ListedPad(Listed, PadSummary):
    pass


@request
class DraftChange(TypedDict):
    """House rules as the browser keeps them, null once deleted, and when by its own clock."""

    draft: Annotated[str, Len(1, 100_000)] | None
    changed_at: Annotated[float, Interval(ge=0, lt=1e18)]


class DraftCopy(DraftChange):
    key: str


class Health(TypedDict):
    status: Literal["ok"]


class ServerFacts(TypedDict):
    """How other devices reach it, how long it keeps a game, and what this process holds."""

    address: str | None
    keep_days: float
    tables: int
    sockets: int
    bots_waiting: int
    sends_notices: bool


@request
class Link(TypedDict):
    link: Annotated[str, Len(1, 300), Matching(r"https?://[!-~]+")]
