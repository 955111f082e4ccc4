"""The shape of the policy's networks, and their shipped weights (tools/training)."""

from __future__ import annotations

from functools import cache
from pathlib import Path

import numpy as np

from barbu.kernel.policy.layout_clues import Layer, LayerOnSide, Side
from barbu.kernel.policy.layout_features import LayoutContext, LayoutMove
from barbu.kernel.policy.trick_clues import Suit, Taker, TakerInSuit
from barbu.kernel.policy.trick_details import TrickDetails
from barbu.kernel.policy.trick_features import TrickCard, TrickContext
from barbu.kernel.structs import Array

WEIGHTS_FILE = Path(__file__).with_name("weights.npy")

# How many features the reader is given of each thing, in tricks or in a layout.
CONTEXT = max(len(TrickContext._fields), len(LayoutContext._fields))
MOVE = max(len(TrickCard._fields + TrickDetails._fields), len(LayoutMove._fields))
LINE = max(len(Suit._fields), len(Side._fields))
RIVAL = max(len(Taker._fields), len(Layer._fields))
CELL = max(len(TakerInSuit._fields), len(LayerOnSide._fields))
READING, HEAD = 32, 96  # the widths of its layers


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


READER = np.dtype(
    [
        ("line_weights", "f4", (LINE, READING)),
        ("rival_weights", "f4", (RIVAL, READING)),
        ("cell_weights", "f4", (CELL, READING)),
        ("cell_bias", "f4", (READING,)),
        ("same_cell_weights", "f4", (READING, READING)),
        ("same_line_weights", "f4", (READING, READING)),
        ("same_rival_weights", "f4", (READING, READING)),
        ("reading_bias", "f4", (READING,)),
        ("table_weights", "f4", (READING, HEAD)),
        ("own_line_weights", "f4", (READING, HEAD)),
        *_network(CONTEXT, MOVE, HEAD, 32).descr,
    ]
)
POLICY = np.dtype(
    [
        ("readers", READER, 2),  # of tricks, and of a layout
        ("quick_tricks", _network(len(TrickContext._fields), len(TrickCard._fields), 32)),
        ("quick_layout", _network(len(LayoutContext._fields), len(LayoutMove._fields), 32, 16)),
    ]
)


@cache
def shipped_policy() -> Array:
    """Gives an array of one POLICY. The file has half the precision, to be a smaller download."""
    return np.load(WEIGHTS_FILE).astype(np.float32).view(POLICY)  # type: ignore[no-any-return]
