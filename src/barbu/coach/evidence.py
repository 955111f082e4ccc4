"""What batches of rollouts show, and how surely."""

from __future__ import annotations

import math
from typing import NamedTuple

import numpy as np

from barbu.coach.trials import Batch
from barbu.kernel.structs import Array


class Gap(NamedTuple):
    """How much better one option is than another, in points."""

    mean: float
    error: float  # standard

    def at_least(self, errors: float) -> float:
        return self.mean - errors * self.error

    def at_most(self, errors: float) -> float:
        return self.mean + errors * self.error


class Evidence:
    def __init__(self, *batches: Batch) -> None:
        self.batches = list(batches)

    def __contains__(self, move: str) -> bool:
        return any(move in batch for batch in self.batches)

    def of(self, move: str, field: str) -> Array:
        return np.concatenate([getattr(b[move], field) for b in self.batches if move in b])

    def best_of(self, moves: list[str]) -> str:
        """The move that did best, among moves that were in the same batches."""
        return max(moves, key=lambda move: self.of(move, "merits").mean())

    def gap(self, better: str, worse: str, field: str = "merits") -> Gap:
        """Compares two moves. Rollouts on the same sampled deal count once towards the error."""
        shared = [batch for batch in self.batches if better in batch and worse in batch]
        differences = [getattr(b[better], field) - getattr(b[worse], field) for b in shared]
        count = sum(map(len, differences))
        mean = sum(float(each.sum()) for each in differences) / count
        squares = sum(
            float((np.bincount(batch[better].origins, each - mean) ** 2).sum())
            for batch, each in zip(shared, differences, strict=True)
        )
        return Gap(mean, math.sqrt(squares) / count)
