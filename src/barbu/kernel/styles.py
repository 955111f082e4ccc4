"""The ways in which a seat may play: by the network, at random, or by one of a family of habits.

Ratings are logarithms of odds, so the larger a style's weights, the more surely it keeps to them.
"""

from __future__ import annotations

import random
from functools import cache

import numpy as np

from barbu.kernel.habits import Discard, Follow, Lay, Lead
from barbu.kernel.structs import Array

STYLE_COUNT = 32  # a whole number of the processor's vectors
_TRUSTS_IN_NETWORK = (3.0, 1.0, 0.5)
BY_NETWORK = range(len(_TRUSTS_IN_NETWORK))
AT_ITS_BEST = BY_NETWORK[0]
AT_RANDOM = BY_NETWORK.stop
BY_HABIT = range(AT_RANDOM + 1, STYLE_COUNT)
# A model of a rival is a style with its weights scaled: they keep to it loosely, or closely.
LIKENESSES = (0.15, 0.6)
MODEL_COUNT = STYLE_COUNT * len(LIKENESSES)


def _styles(width: int) -> np.dtype[np.void]:
    """So many side by side, which rate a move all at once. Each trait has a row of weights."""
    return np.dtype(
        [
            ("lead", "f4", (len(Lead._fields), width)),
            ("follow", "f4", (len(Follow._fields), width)),
            ("discard", "f4", (len(Discard._fields), width)),
            ("lay", "f4", (len(Lay._fields), width)),
            ("indifference", "f4", (width,)),  # zeros, for sums to start from
            ("trust_in_network", "f4", (width,)),  # 0 for those who go by the weights
        ]
    )


STYLE, MODELS = _styles(1), _styles(MODEL_COUNT)


@cache
def usual_styles() -> Array:
    """Those that the bots expect of their rivals."""
    return draw_styles(random.Random(0))


@cache
def rival_models() -> Array:
    """An array of one MODELS: the usual styles side by side, at each likeness in turn."""
    array = np.zeros(1, MODELS)
    for field in STYLE.names or ():
        columns = [likeness * each for likeness in LIKENESSES for each in usual_styles()[field]]
        array[field] = np.concatenate(columns, axis=-1)
    return array


def draw_styles(rng: random.Random) -> Array:
    """An array of STYLE."""
    styles = np.zeros(STYLE_COUNT, STYLE)
    styles["trust_in_network"][BY_NETWORK, 0] = _TRUSTS_IN_NETWORK
    for index in BY_HABIT:
        care = rng.uniform(10, 35)
        for field, weights in _habit(rng).items():
            styles[field][index, :, 0] = care * np.array(weights)
    return styles


def _perhaps(rng: random.Random, chance: float, most: float) -> float:
    """The weight of a trait that not everybody notices."""
    return rng.uniform(most / 4, most) if rng.random() < chance else 0


def _habit(rng: random.Random) -> dict[str, tuple[float, ...]]:
    """Everybody leads low, ducks high and sheds penalties. They differ in all the rest."""
    counts_cards = rng.choice([0, 0.5, 1])  # goes by the cards still out, rather than by rank
    ducks = rng.uniform(2.5, 4)
    # 0 always ducks; 1 takes a trick that is free, to be rid of a high card; 2 a calm one too.
    boldness = rng.randrange(3)
    feared_rank = rng.choice([-1, -1, 1])  # hopes to be overtaken, or goes down with the highest
    lead = Lead(
        rank=counts_cards - 1,
        height=-counts_cards,
        length=-_perhaps(rng, 0.6, 1),
        cost=-_perhaps(rng, 0.7, 1),
        draws_a_penalty=_perhaps(rng, 0.3, 0.4),
        bares_a_penalty=-_perhaps(rng, 0.3, 0.4),
        suit_is_gone=-_perhaps(rng, 0.6, 3),
        free_rank=1 if boldness else -1,
    )
    follow = Follow(
        takes_feared=-ducks,
        takes_calm=-ducks * (boldness < 2),
        takes_free=-ducks * (boldness < 1),
        feared_rank=feared_rank,
        calm_rank=feared_rank if boldness < 2 else 1,
        settled_rank=1,
        cost_taken=-rng.uniform(1, 3),
        cost_given=rng.uniform(1, 4),
    )
    discard = Discard(
        trumps=-ducks,
        rank=1 - counts_cards,
        height=counts_cards,
        length=-_perhaps(rng, 0.5, 0.8),
        guards=-_perhaps(rng, 0.3, 0.8),
        cost=rng.uniform(0.7, 4),
    )
    lay = Lay(
        passes=-5,
        opens_row=-_perhaps(rng, 0.3, 0.25),
        own_beyond=rng.uniform(0.15, 0.75),
        own_next=_perhaps(rng, 0.5, 0.25),
        waits_beyond=_perhaps(rng, 0.7, 0.75),
        frees_for_nothing=-_perhaps(rng, 0.7, 0.75),
    )
    return {"lead": lead, "follow": follow, "discard": discard, "lay": lay}
