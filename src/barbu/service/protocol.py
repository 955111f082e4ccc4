"""What several subjects share, refusals included."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Annotated, Any, Literal, NamedTuple, NotRequired, TypeVar

from annotated_types import Ge, MaxLen
from typing_extensions import TypedDict

from barbu import locales, refusals
from barbu.errors import BarbuError
from barbu.features.pads.model.entries import ID_PATTERN
from barbu.features.tables.model.portraits import Portrait
from barbu.rules.points import KeyKind

T = TypeVar("T")


@dataclass(frozen=True)
class Matching:
    """A constraint on text, which `annotated_types` lacks."""

    pattern: str

    def __get_pydantic_core_schema__(self, kind: type, schema_of: Any) -> object:
        return {**schema_of(kind), "pattern": f"^(?:{self.pattern})$"}


Language = locales.Language
BotStatus = Literal["ready", "warming", "unavailable"]
Natural = Annotated[int, Ge(0)]
Id = Annotated[str, Matching(ID_PATTERN)]
BySeat = Annotated[list[T], MaxLen(100)]  # the rules say how many; this only bounds the checking
Words = Mapping[str, str]  # of a rule file, by language
RuleFile = Mapping[str, object]  # its content, as docs/schemas/rules.schema.json describes it
RulesSource = object  # a preset's id or a `RuleFile`; the rules' own reader checks it


def request(shape: type[T]) -> type[T]:
    """No key beyond its own is allowed, and no value is converted."""
    shape.__pydantic_config__ = {"strict": True, "extra": "forbid"}  # type: ignore[attr-defined]
    return shape


class File(NamedTuple):
    """A reply that is not data."""

    content: bytes
    media_type: str
    name: str | None = None


class Message(TypedDict):
    """A code of the catalogues, to be put into the reader's language."""

    code: str
    params: Mapping[str, object]


class Refusal(Message):
    """`where` has the places that it concerns, and `detail` the whole in English."""

    where: Sequence[Message]
    detail: str


class Created(TypedDict):
    id: str


class Token(TypedDict):
    token: str


class CreatedWithToken(Created, Token):
    pass


class Player(TypedDict):
    """`portrait` is a court card: the one that a person has picked, or that a bot is given."""

    name: str
    bot: str | None
    portrait: Portrait | None


class Taken(TypedDict):
    """`cards` are given only for a deal in play."""

    item: str
    kind: KeyKind
    count: int
    points: int
    cards: NotRequired[Sequence[str]]


class Settlement(TypedDict):
    by: int
    of: int
    points: int


class Tally(TypedDict):
    taken: Sequence[Sequence[Taken]]
    sweeper: int | None
    raw: Sequence[int]
    settlements: Sequence[Settlement]
    scores: Sequence[int]


class Pong(TypedDict):
    """Answers the text `ping` on a socket."""

    type: Literal["pong"]


class ErrorEvent(Refusal):
    """The socket then closes, with 4000 plus the status."""

    type: Literal["error"]


_STATUSES: dict[type[BarbuError], int] = {
    refusals.NoTokenError: 401,
    refusals.ForbiddenError: 403,
    refusals.NotFoundError: 404,
    refusals.TooSlowError: 408,
    refusals.ConflictError: 409,
    refusals.DamagedError: 410,
    refusals.TooLargeError: 413,
    refusals.TooOftenError: 429,
    refusals.BusyError: 503,
    refusals.StorageError: 503,
}


def status_of(error: BarbuError) -> int:
    return _STATUSES.get(type(error), 422)


def message_of(said: locales.Message | BarbuError) -> Message:
    return {"code": said.code, "params": said.params}


def refusal_of(error: BarbuError) -> Refusal:
    return {**message_of(error), "where": list(map(message_of, error.where)), "detail": str(error)}
