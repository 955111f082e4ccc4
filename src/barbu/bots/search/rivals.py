"""Who the bot is playing against: which styles fit each rival's moves, on a guess at their hand."""

from __future__ import annotations

import numpy as np

from barbu.engine.moves import PASS
from barbu.engine.phases import phase_for
from barbu.engine.view import View
from barbu.kernel.encoding import encode_rules, encode_state
from barbu.kernel.knowledge import card_play
from barbu.kernel.likelihood import likelihoods
from barbu.kernel.network import shipped_policy
from barbu.kernel.structs import MOST_SEATS, SLOT_OF, Array
from barbu.kernel.styles import (
    AT_RANDOM,
    BY_HABIT,
    BY_NETWORK,
    LIKENESSES,
    MODEL_COUNT,
    STYLE_COUNT,
    rival_models,
)

_STYLES_EXPECTED = np.zeros(STYLE_COUNT, np.float32)
_STYLES_EXPECTED[BY_NETWORK] = 0.3 / len(BY_NETWORK)
_STYLES_EXPECTED[BY_HABIT] = 0.67 / len(BY_HABIT)
_STYLES_EXPECTED[AT_RANDOM] = 0.03
_EXPECTED = np.tile(_STYLES_EXPECTED / len(LIKENESSES), len(LIKENESSES))  # by model
_ALL_ALIKE = 0.5  # bots of one level, or people who learnt from one another


def fits(view: View, hands: Array) -> Array:
    """[deal, seat, model]: the chance of the seat's moves so far, were these hands left."""
    assert view.seat is not None
    terms, moves = view.terms, card_play(view)
    played = np.zeros(MOST_SEATS, np.int64)
    for _, seat, move in moves:
        played[seat] |= 0 if move == PASS else 1 << SLOT_OF[move]
    players = shipped_policy(), rival_models()
    opening = encode_rules(terms), encode_state(terms, phase_for(terms))
    slots = np.array([SLOT_OF[move] for _, _, move in moves])
    return likelihoods(*players, *opening, hands | played, slots, view.seat)


def evidence(fits: Array) -> Array:
    """By deal: the chance of everybody's moves, whatever their styles."""
    alike, apart = _ways_to_explain(fits)
    total: Array = alike.sum(axis=1) + apart
    return total


def likely_styles(fits: Array, rng: np.random.Generator) -> Array:
    """[deal, seat]: styles drawn by how well they explain the moves."""
    alike, apart = _ways_to_explain(fits)
    shared = _draw(np.column_stack([alike, apart]), rng)[:, None]
    models = np.where(shared < MODEL_COUNT, shared, _draw(fits * _EXPECTED, rng))
    return models % STYLE_COUNT


def any_styles(shape: tuple[int, int], rng: np.random.Generator) -> Array:
    """The same, where there are no moves to go by."""
    return np.searchsorted(np.cumsum(_STYLES_EXPECTED)[:-1], rng.random(shape))


def _ways_to_explain(fits: Array) -> tuple[Array, Array]:
    """That all the rivals are one model, [deal, model]; and that each is their own, [deal]."""
    alike = _ALL_ALIKE * _EXPECTED * fits.prod(axis=1, dtype=float)
    apart = (1 - _ALL_ALIKE) * (fits @ _EXPECTED).prod(axis=1, dtype=float)
    return alike, apart


def _draw(odds: Array, rng: np.random.Generator) -> Array:
    """An index along the last axis, in proportion to the odds."""
    running = odds.cumsum(axis=-1)
    marks = running[..., -1:] * rng.random((*odds.shape[:-1], 1))
    drawn: Array = (running[..., :-1] < marks).sum(axis=-1)
    return drawn
