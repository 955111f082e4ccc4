"""The ways in which a seat may play: by the network, at random, by habit, or by a blend of them.

Ratings are logarithms of odds, so the larger a style's weights, the more surely it keeps to them.
"""

from __future__ import annotations

import random
from functools import cache, partial

import numpy as np

from barbu.kernel.policy.habits import KINDS, Discard, Follow, Lay, Lead, Opinion
from barbu.kernel.structs import Array

STYLE_COUNT = 32  # a whole number of the processor's vectors
# The first plays the lowest of equal cards, as these bots do.
_NETWORK_STYLES = (Opinion(3.0, is_over_an_equal=-30), Opinion(1.0), Opinion(0.5))
BY_NETWORK = range(len(_NETWORK_STYLES))
AT_ITS_BEST = BY_NETWORK[0]
AT_RANDOM = BY_NETWORK.stop
BY_HABIT = range(AT_RANDOM + 1, STYLE_COUNT - 2)
# Left for habits that are fitted to earlier deals: to one rival's moves, and to all of theirs.
OWN_FIT, SHARED_FIT = range(BY_HABIT.stop, STYLE_COUNT)
# A model of a rival is a style with its weights scaled: they keep to it loosely, or closely.
_LIKENESSES = np.array([[0.15] * STYLE_COUNT, [0.6] * STYLE_COUNT], np.float32)
_LIKENESSES[:, OWN_FIT:] = [[0.6], [1.0]]
LIKENESSES = _LIKENESSES.ravel()  # by model
MODEL_COUNT = len(LIKENESSES)


def _styles(width: int) -> np.dtype[np.void]:
    """The type of so many styles side by side, which rate a move at once, with a row a trait."""
    return np.dtype(
        [
            ("lead", "f4", (len(Lead._fields), width)),
            ("follow", "f4", (len(Follow._fields), width)),
            ("discard", "f4", (len(Discard._fields), width)),
            ("lay", "f4", (len(Lay._fields), width)),
            ("opinions", "f4", (len(KINDS), len(Opinion._fields), width)),
            ("indifference", "f4", (width,)),  # zeros, for sums to start from
            # These two save work.
            ("asks_network", "f4", (width,)),  # 0 for those who go by habit alone
            ("trust_in_network_alone", "f4", (width,)),  # 0 for those who have any habit
        ]
    )


STYLE, MODELS = _styles(1), _styles(MODEL_COUNT)


@cache
def usual_styles() -> Array:
    """The styles that the bots expect of their rivals."""
    return draw_styles(random.Random(0))


@cache
def usual_models() -> Array:
    return models_of(usual_styles()[None])


def models_of(styles: Array) -> Array:
    """MODELS for each row of STYLE_COUNT styles: those side by side, at each likeness in turn."""
    columns = styles.view(np.float32).reshape(*styles.shape, -1).transpose(0, 2, 1)
    side_by_side = np.tile(columns, len(_LIKENESSES)) * LIKENESSES
    return np.ascontiguousarray(side_by_side).reshape(-1).view(MODELS)


def draw_styles(rng: random.Random) -> Array:
    """Makes the STYLE_COUNT styles, with habits drawn at random."""
    styles = np.zeros(STYLE_COUNT, STYLE)
    styles["asks_network"][BY_NETWORK] = 1
    styles["trust_in_network_alone"][BY_NETWORK, 0] = [each.rating for each in _NETWORK_STYLES]
    styles["opinions"][BY_NETWORK, :, :, 0] = np.array(_NETWORK_STYLES)[:, None]
    for index in BY_HABIT:
        care = rng.uniform(10, 35)
        for kind, weights in _habit(rng).items():
            styles[kind][index, :, 0] = care * np.array(weights)
    return styles


def _perhaps(rng: random.Random, chance: float, most: float) -> float:
    """The weight of a trait that not everybody notices."""
    return rng.uniform(most / 4, most) if rng.random() < chance else 0


def _habit(rng: random.Random) -> dict[str, tuple[float, ...]]:
    """Draws a habit. All lead low, duck high and shed penalties, and differ in the rest."""
    perhaps = partial(_perhaps, rng)
    # Goes by rank, by a card's place among those still out, or by how many of them are under it.
    by_rank, by_place, by_count = rng.choice([(1, 0, 0), (0, 1, 0), (0, 0, 0.6), (0.4, 0.4, 0.2)])
    counts_cards = by_rank < 1
    ducks = rng.uniform(2.5, 4)
    # 0 always ducks; 1 takes a trick that is free, to be rid of a high card; 2 a calm one too.
    boldness = rng.randrange(3)
    plays_high_early = rng.random() < 0.85
    feared_order = rng.choice([-1, -1, -1, 1])  # hopes to be overtaken, or goes down high
    lead_cost, cost_given, cost_shed = perhaps(0.7, 0.5), rng.uniform(0.5, 2), rng.uniform(0.35, 2)
    cost_taken = rng.uniform(0.5, 1.5)
    lead = Lead(
        rank=-by_rank,
        height=-by_place,
        lower_out=-by_count,
        suit_out=counts_cards * perhaps(0.4, 0.3),
        length=-perhaps(0.6, 0.7),
        is_singleton=perhaps(0.2, 0.5),
        guards=-perhaps(0.7, 0.8),
        is_safe=counts_cards * perhaps(0.3, 0.5),
        is_master=-counts_cards * perhaps(0.4, 2),
        suit_is_gone=-perhaps(0.6, 3),
        rivals_void=-counts_cards * perhaps(0.4, 0.6),
        draws_a_penalty=perhaps(0.3, 0.4),
        bares_a_penalty=-perhaps(0.3, 0.4),
        penalties_out=perhaps(0.15, 0.3) - perhaps(0.15, 0.3),
        is_trump=-perhaps(0.5, 0.6),
        is_penalty=-lead_cost * rng.random(),
        cost=-lead_cost,
        free_rank=perhaps(0.4, 3),
        free_length=-perhaps(0.4, 0.5),
        early_rank=1 if plays_high_early else -1,
    )
    follow = Follow(
        takes_feared=-ducks,
        takes_calm=-ducks * (boldness < 2),
        takes_last=-ducks * (boldness < 1),
        takes_free=-ducks * (not plays_high_early),
        takes_short_suit=-(boldness == 2) * perhaps(0.7, 2),
        takes_as_master=-perhaps(0.2, 0.5),
        takes_a_pot=-perhaps(0.5, 1),
        duck_order=1,
        feared_order=feared_order,
        calm_order=feared_order if boldness < 2 else 1,
        last_order=1,
        free_order=1,
        master_order=counts_cards * perhaps(0.4, 2),
        penalty_taken=-cost_taken,
        penalty_given=cost_given,
        cost_taken=-cost_taken,
        cost_given=cost_given,
        spends_exit=-perhaps(0.2, 0.5),
    )
    discard = Discard(
        trumps=-ducks,
        rank=by_rank + perhaps(0.4, 1),
        height=by_place,
        lower_out=by_count,
        suit_out=0,
        length=-perhaps(0.5, 0.8),
        is_singleton=perhaps(0.25, 0.6),
        guards=-perhaps(0.3, 0.8),
        is_highest=perhaps(0.7, 1),
        is_safe=-counts_cards * perhaps(0.4, 0.6),
        is_master=counts_cards * perhaps(0.3, 0.4),
        suit_is_gone=-counts_cards * perhaps(0.4, 1.5),
        penalties_out=perhaps(0.3, 0.6),
        is_penalty=cost_shed * rng.random(),
        cost=cost_shed * 1.5,
    )
    lay = Lay(
        passes=-5,
        opens_row=-perhaps(0.2, 0.25),
        own_beyond=rng.uniform(0.1, 0.75),
        own_next=perhaps(0.3, 0.25),
        waits_beyond=perhaps(0.85, 1),
        frees_for_nothing=-perhaps(0.85, 0.75),
        sides_with_own=perhaps(0.6, 0.5),
        frees_past_own=-perhaps(0.3, 0.3),
        earns_turn=perhaps(0.2, 0.3) - perhaps(0.2, 0.3),
    )
    return {"lead": lead, "follow": follow, "discard": discard, "lay": lay}
