"""What the coach finds, as plain values that can be stored and sent."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from typing_extensions import TypedDict

from barbu.locales import Message

METHOD = 1  # raise it when figures change, so that stored reviews are made again


class OptionData(TypedDict):
    move: str
    points: float
    cost: float


class Reason(TypedDict):
    code: str
    params: Mapping[str, object]


class AdviceData(TypedDict):
    """`options` have the best first. `close` are those that cannot be told from it."""

    best: str
    close: Sequence[str]
    options: Sequence[OptionData]
    reason: Reason


class DecisionData(AdviceData):
    index: int
    seat: int
    move: str
    cost: float
    is_mistake: bool


class DealReview(TypedDict):
    decisions: Sequence[DecisionData]
    par: float | None


class Option(NamedTuple):
    move: str
    points: float  # the seat's expected score in this deal
    cost: float  # against the best option; 0 if it is too close to tell


class Advice(NamedTuple):
    options: list[Option]  # the best first
    reason: Message

    @property
    def best(self) -> str:
        return self.options[0].move

    def to_data(self) -> AdviceData:
        return {
            "best": self.best,
            "close": [option.move for option in self.options[1:] if not option.cost],
            "options": [{"move": m, "points": p, "cost": c} for m, p, c in self.options],
            "reason": {"code": self.reason.code, "params": dict(self.reason.params)},
        }


class Decision(NamedTuple):
    """One that a player made. `index` is into the deal's moves."""

    index: int  # type: ignore[assignment]
    seat: int
    move: str
    cost: float
    is_mistake: bool
    advice: Advice

    def to_data(self) -> DecisionData:
        return {
            "index": self.index,
            "seat": self.seat,
            "move": self.move,
            "cost": self.cost,
            "is_mistake": self.is_mistake,
            **self.advice.to_data(),
            "best": self.advice.best if self.cost else self.move,  # any that costs nothing will do
        }
