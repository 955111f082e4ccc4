"""What the coach finds, as plain values that can be stored and sent."""

from __future__ import annotations

from typing import Any, NamedTuple

from barbu.locales import Message

METHOD = 1  # raise it when figures change, so that stored reviews are made again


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

    def to_data(self) -> dict[str, Any]:
        return {
            "best": self.best,
            "close": [option.move for option in self.options[1:] if not option.cost],
            "options": [option._asdict() for option in self.options],
            "reason": self.reason.to_data(),
        }


class Decision(NamedTuple):
    """One that a player made. `index` is into the deal's moves."""

    index: int  # type: ignore[assignment]
    seat: int
    move: str
    cost: float
    is_mistake: bool
    advice: Advice

    def to_data(self) -> dict[str, Any]:
        own = {name: getattr(self, name) for name in self._fields if name != "advice"}
        # A move that costs nothing is as good as any.
        return own | self.advice.to_data() | ({} if self.cost else {"best": self.move})
