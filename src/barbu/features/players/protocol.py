"""What is sent about a player: their settings, their devices, and their list of games."""

from collections.abc import Mapping, Sequence
from typing import Annotated, Literal, NotRequired, final

from annotated_types import Interval, Len, MaxLen
from typing_extensions import TypedDict

from barbu.features.pads.protocol import PadCopy
from barbu.features.tables.protocol import TableSummary
from barbu.service.people import Ending
from barbu.service.protocol import Id, Matching, PadSummary, request


class Listed(TypedDict):
    """With `is_damaged`, what is stored cannot be read and the summary says nothing. A game with
    an `origin` is a copy of the one that has this id on a device."""

    id: str
    token: str
    played_at: float
    origin: str | None
    is_damaged: bool


@final
class ListedTable(Listed, TableSummary):
    """`is_own_turn` and `due_at` are given for a table with other people."""

    seat: int
    is_own_turn: bool
    due_at: float | None


@final
class ListedPad(Listed, PadSummary):
    pass


@request
class DraftChange(TypedDict):
    """`draft` is a browser's house rules, or null once deleted. `changed_at` is by its clock."""

    draft: Annotated[str, Len(1, 100_000)] | None
    changed_at: Annotated[float, Interval(ge=0, lt=1e18)]


class DraftCopy(DraftChange):
    key: str


_Text = Annotated[str, MaxLen(200)]
Setting = (
    bool | Annotated[int, Interval(ge=0, le=1000)] | _Text | Annotated[list[_Text], MaxLen(200)]
)
Settings = Mapping[str, Setting | None]
DeviceName = Annotated[str, Len(1, 60), Matching(r"[ -~]+")]
Origin = Annotated[str, Matching(r"local[a-z0-9]{1,27}")]  # a game's id on its own device
Time = Annotated[float, Interval(ge=0, lt=1e11)]


class PlayerState(TypedDict):
    """`ended` says why this device has stopped being the player that it was."""

    settings: Settings
    ended: Ending | None


@request
class SettingsChange(TypedDict):
    """Only the browser knows what settings mean. Those that are not named stay as they are."""

    settings: Annotated[dict[Id, Setting | None], MaxLen(50)]


@request
class ThisDevice(TypedDict):
    """`device` is what to call this device in the player's list of them."""

    device: DeviceName


@request
class LinkCode(TypedDict):
    """`code` is a one-time code, or the secret of a recovery link."""

    code: Annotated[str, MaxLen(100)]


@request
class Linking(LinkCode, ThisDevice):
    pass


class NewCode(TypedDict):
    """`seconds` is how long the code lasts. It is null for a recovery link, which has no end."""

    code: str
    seconds: int | None


class CheckedCode(TypedDict):
    """Names the player who made a code. With `is_own`, this device is theirs already."""

    name: str
    portrait: str | None
    is_own: bool


class LinkedDevice(TypedDict):
    id: str
    name: str
    is_this: bool
    linked_at: float
    seen_at: float
    has_seen_recovery: bool


class Devices(TypedDict):
    """No device is listed until one of them has made a code or a recovery link."""

    devices: Sequence[LinkedDevice]
    recovery_at: float | None


class GamesPage(TypedDict):
    games: Sequence[ListedTable | ListedPad]
    has_more: bool


@request
class FinishedPad(PadCopy):
    played_at: Time


class ImportedGame(TypedDict):
    """It is `left_out` if the file has nothing to play from: it had not begun, or was sealed or
    damaged. It is `relisted` if it was the player's all along, and a `second_version` if it is
    kept beside another state of itself. With `is_redealt`, the deal that was in play starts again
    with new cards."""

    outcome: Literal["added", "second_version", "relisted", "updated", "known", "left_out"]
    is_redealt: NotRequired[bool]
