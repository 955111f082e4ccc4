"""The shape of the policy's two networks, and their shipped weights (tools/train_policy.py)."""

from __future__ import annotations

from functools import cache
from pathlib import Path

import numpy as np

from barbu.kernel.layout_features import LayoutContext, LayoutMove
from barbu.kernel.structs import Array
from barbu.kernel.trick_features import TrickCard, TrickContext

WEIGHTS_FILE = Path(__file__).with_name("weights.npy")


def _network(context: int, move: int, first: int, second: int) -> np.dtype[np.void]:
    """Rates one move. The context's share of the first layer is worked out once a turn."""
    return np.dtype(
        [
            ("context_weights", "f4", (context, first)),
            ("move_weights", "f4", (move, first)),
            ("first_bias", "f4", first),
            ("second_weights", "f4", (first, second)),
            ("second_bias", "f4", second),
            ("output_weights", "f4", second),
        ]
    )


POLICY = np.dtype(
    [
        ("tricks", _network(len(TrickContext._fields), len(TrickCard._fields), 64, 16)),
        ("layout", _network(len(LayoutContext._fields), len(LayoutMove._fields), 32, 16)),
    ]
)


@cache
def shipped_policy() -> Array:
    """An array of one POLICY."""
    return np.load(WEIGHTS_FILE).view(POLICY)  # type: ignore[no-any-return]
