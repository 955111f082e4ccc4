"""What the coach finds, as plain values that can be stored and sent."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple, NotRequired

from typing_extensions import TypedDict

from barbu.coach.principles import Principle
from barbu.engine.deal import Deal
from barbu.locales import Message

METHOD = 3  # raise it when figures change, so that stored reviews are made again


class OptionData(TypedDict):
    """One move, with the seat's expected score in the deal and what it costs against the best.

    `cost` is 0 if it is too close to tell. `is_sure` says that `points` are proved, and `usual` is
    what a usual hand scores in a contract. `owing` is what a double that is owed should bring in a
    later deal, if this move leaves it unpaid. An analysis may add `open_points`, the score with the
    other hands as they are known to be, and near a game's end the `win_chance`, from 0 to 1.
    """

    move: str
    points: float
    cost: float
    is_sure: NotRequired[bool]
    usual: NotRequired[float]
    owing: NotRequired[float]
    open_points: NotRequired[float]
    win_chance: NotRequired[float]


class Reason(TypedDict):
    code: str
    params: Mapping[str, object]


class AdviceData(TypedDict):
    """The coach's answer. `options` have the best first, and `close` cannot be told from it.

    `idea` is the cause in one plain sentence, which points at `cards`; `reason` has the figures.
    `principle` is the one that the best move follows here.
    """

    best: str
    close: Sequence[str]
    options: Sequence[OptionData]
    reason: Reason
    idea: Reason
    cards: Sequence[str]
    principle: Principle | None


class DecisionData(AdviceData):
    """The verdict on a move that was made. `index` is its place among the deal's moves.

    `slip` estimates what the move gave up, and unlike `cost` is not rounded down to 0. `slip_error`
    is its standard error, and `unit` the spread of the contract's score. `lapse` is the principle
    that the move went against, to which `slip` is put down. `rests_on_habits` marks a mistake whose
    answer would not be the same against strangers.
    """

    index: int
    seat: int
    move: str
    cost: float
    is_mistake: bool
    slip: float
    slip_error: float
    unit: float
    lapse: Principle | None
    rests_on_habits: NotRequired[bool]


class Analysis(AdviceData):
    """Advice on a position that was entered. `for_the_win` is a move that clearly gives a better
    chance of winning the game than the best one for points."""

    is_mistake: NotRequired[bool]  # of the move that was played, if one is given
    for_the_win: NotRequired[str]


class DealReview(TypedDict):
    decisions: Sequence[DecisionData]
    par: float | None


class Explanation(NamedTuple):
    best: str
    idea: Message
    reason: Message
    cards: Sequence[str] = ()
    principle: Principle | None = None


def without_bots_moves(review: DealReview, deal: Deal) -> DealReview:
    """Leaves out the decisions that a bot made for the player."""
    own = [each for each in review["decisions"] if each["index"] not in deal.by_bot]
    return {**review, "decisions": own}
