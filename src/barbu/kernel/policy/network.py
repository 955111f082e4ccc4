"""The shape of the policy's networks, and their shipped weights (tools/train_policy.py)."""

from __future__ import annotations

from functools import cache
from pathlib import Path

import numpy as np

from barbu.kernel.policy.layout_features import LayoutContext, LayoutMove
from barbu.kernel.policy.trick_details import TrickDetails
from barbu.kernel.policy.trick_features import TrickCard, TrickContext
from barbu.kernel.structs import Array

WEIGHTS_FILE = Path(__file__).with_name("weights.npy")


def _network(context: int, move: int, first: int, second: int = 0) -> np.dtype[np.void]:
    """The layers that rate one move. The context's share of the first is worked out once a turn."""
    layers = [
        ("context_weights", "f4", (context, first)),
        ("move_weights", "f4", (move, first)),
        ("first_bias", "f4", (first,)),
    ]
    if second:
        layers += [("second_weights", "f4", (first, second)), ("second_bias", "f4", (second,))]
    return np.dtype([*layers, ("output_weights", "f4", (second or first,))])


_CONTEXT, _CARD = len(TrickContext._fields), len(TrickCard._fields)
POLICY = np.dtype(
    [
        ("tricks", _network(_CONTEXT, _CARD + len(TrickDetails._fields), 64, 16)),
        ("quick_tricks", _network(_CONTEXT, _CARD, 32)),  # for rollouts
        ("layout", _network(len(LayoutContext._fields), len(LayoutMove._fields), 32, 16)),
    ]
)


@cache
def shipped_policy() -> Array:
    """Gives an array of one POLICY."""
    return np.load(WEIGHTS_FILE).view(POLICY)  # type: ignore[no-any-return]
