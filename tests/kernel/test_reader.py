import numpy as np
import pytest

from barbu.bots.casual.layout import beyond
from barbu.kernel.encoding import encode_opening, encode_rules
from barbu.kernel.knowledge import cards_played, knowledge_of, slots_played
from barbu.kernel.policy.layout_clues import LayerOnSide
from barbu.kernel.policy.layout_features import LayoutMove
from barbu.kernel.policy.network import READER, READING, shipped_policy
from barbu.kernel.policy.reader import SIGHT
from barbu.kernel.policy.trail import TRAIL
from barbu.kernel.ratings import _rate_moves
from barbu.kernel.sampler import sample_hands
from barbu.kernel.structs import SLOT_OF, SLOTS, moves_in
from barbu.rules.cards import CARDS, SUITS
from support.deals import deal, play, random_states
from training.explore import FACTS, MOVES_TRIED, empty_batch
from training.model import Layers, read_and_learn

ENTROPY = 0.05


def seen_in(view):
    """The distinct moves, their ratings by slot, and what the reader saw."""
    dealt = sample_hands(*knowledge_of(view), 1, 1)[0] | cards_played(view)
    sights, moves, ratings = np.zeros(1, SIGHT), np.zeros(1, np.int64), np.zeros(SLOTS, np.float32)
    so_far = encode_rules(view.terms), encode_opening(view.terms).copy(), slots_played(view), dealt
    _rate_moves(shipped_policy(), *so_far, np.zeros(1, TRAIL), sights, moves, ratings)
    return moves_in(int(moves[0])), ratings, sights[0]


def views_of(start):
    views = (state.view(state.turn) for state in random_states(start, 1) if state.turn is not None)
    return [view for view in views if view.phase.name in ("tricks", "layout")]


def batch_of(views):
    """The turns as training has them, and the kernel's ratings of the same moves."""
    players, is_layout = views[0].player_count, views[0].phase.name == "layout"
    batch = empty_batch(len(views), players, layout=is_layout)
    lines, expected = len(batch.lines), np.zeros_like(batch.outcomes)
    for turn, view in enumerate(views):
        moves, ratings, sight = seen_in(view)
        batch.contexts[turn] = sight["context"]
        batch.lines[:, turn] = sight["lines"]["features"][:lines]
        batch.rivals[:, turn] = sight["rivals"]["features"][: players - 1]
        cells = sight["cells"]["features"][: lines * (players - 1)]
        batch.cells[:, :, turn] = cells.reshape(lines, players - 1, -1)
        for place, slot in enumerate(SLOT_OF[move] for move in moves[:MOVES_TRIED]):
            batch.moves[place, turn] = sight["moves"]["features"][slot]
            batch.lines_of_moves[turn, place] = sight["line_cards"][:lines] >> slot & 1
            batch.were_tried[place, turn], expected[place, turn] = 1, ratings[slot]
    return batch, expected


def learn(reader, batch):
    slopes, guesser = np.zeros(1, READER), np.zeros(2, [("weights", "f4", (READING, FACTS))])
    return read_and_learn(Layers(reader[0], slopes[0]), Layers(*guesser), batch, ENTROPY), slopes


@pytest.mark.parametrize(("contract", "players"), [("salad", 4), ("domino", 3), ("domino", 5)])
def test_training_rates_moves_as_the_kernel_does(contract, players):
    batch, expected = batch_of(views_of(deal("dujardin", contract, players=players)))
    ratings, _ = learn(shipped_policy()["readers"][:, int(contract == "domino")], batch)
    assert ratings * batch.were_tried == pytest.approx(expected, abs=1e-3)


@pytest.mark.parametrize("layer", READER.names)
def test_each_layers_slope_is_that_of_the_mean_outcome(layer):
    rng = np.random.default_rng(1)
    batch, _ = batch_of(views_of(deal("hungarian", "domino")))
    batch.outcomes[:] = rng.normal(size=batch.outcomes.shape)
    reader = rng.normal(0, 0.15, READER.itemsize // 4).astype(np.float32).view(READER)
    slope = learn(reader, batch)[1][layer]

    def outcome_after(step):
        moved = reader.copy()
        moved[layer] += step * slope / np.linalg.norm(slope)
        odds = np.exp(learn(moved, batch)[0].astype(float))
        chances = odds / (odds * batch.were_tried).sum(axis=0)
        return (batch.were_tried * chances * (batch.outcomes - ENTROPY * np.log(chances))).sum()

    measured = (outcome_after(1e-3) - outcome_after(-1e-3)) / 2e-3
    assert measured == pytest.approx(np.linalg.norm(slope), rel=0.05)


@pytest.mark.parametrize("ace", ["high", "low"])
def test_a_lay_is_described_by_the_cards_beyond_it(ace):
    rules = {"deck": 52, "play": ["own"], "contracts": {"own": {"places": [9, 5], "ace": ace}}}
    for view in views_of(deal(rules, "own", "AS 2S KS 7S 8H AH 3D QD KD 2C 5C 9C TC")):
        moves, _, sight = seen_in(view)
        for card in (CARDS[move] for move in moves if move in CARDS):
            row = view.terms.setup.rows["own"][SUITS.index(card.suit)]
            sides = [
                "".join("x" if each in view.hand else "." for each in side)
                for side in beyond(card, row, view.phase.laid)
            ]
            features = sight["moves"]["features"][SLOT_OF[card]][: len(LayoutMove._fields)]
            told = LayoutMove(*(4 * features))
            assert told.waits_beyond == sum(side.rstrip(".").count(".") for side in sides)
            assert told.gap_to_own == sum(max(side.find("x"), 0) for side in sides)
            assert told.own_run == sum(len(side) - len(side.lstrip("x")) for side in sides)


def test_a_card_that_was_held_back_leads_to_less_than_the_one_laid_first():
    start = deal("hungarian", "domino", "JS JH", "QS TS", "KS QH", "AS KH")
    # The second seat could have laid the ten of spades at once, and laid the queen first.
    view = play(start, "JS QS KS AS JH TS QH KH").view(0)
    cells = seen_in(view)[2]["cells"]["features"]
    upwards, downwards = (LayerOnSide(*cells[line * 3]) for line in (0, 1))
    assert (upwards.theirs_was_prompt, downwards.theirs_was_prompt) == (1, 0)
    assert downwards.most_use_of_theirs < upwards.most_use_of_theirs == 0
