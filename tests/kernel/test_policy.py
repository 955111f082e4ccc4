import numpy as np
import pytest

import barbu
from barbu.kernel.encoding import encode_opening, encode_rules
from barbu.kernel.knowledge import cards_played, knowledge_of, slots_played
from barbu.kernel.policy.network import shipped_policy
from barbu.kernel.ratings import rate_moves
from barbu.kernel.sampler import sample_hands
from barbu.kernel.structs import moves_in
from support.deals import deal, random_states


def ratings(view, hands):
    so_far = encode_rules(view.terms), encode_opening(view.terms), slots_played(view)
    return rate_moves(shipped_policy(), *so_far, hands | cards_played(view))


@pytest.mark.parametrize("rules", ["dujardin", "classic"])
def test_the_network_sees_no_hidden_card(rules):
    for game in list(random_states(barbu.Game.new(rules, 4, 1), 1))[:-1:7]:
        view = game.view(game.turn)
        if view.phase.name in ("tricks", "layout"):
            one, other = (ratings(view, hands) for hands in sample_hands(*knowledge_of(view), 2, 1))
            assert one[0] == other[0]
            assert np.array_equal(one[1], other[1])
            assert np.isfinite(one[1]).all()


def test_cards_that_are_as_good_as_one_another_count_once():
    view = deal("dujardin", "no_queens", "7S 8S 9S JS QS KS AS 7H").view(0)
    distinct, _ = ratings(view, sample_hands(*knowledge_of(view), 1, 1)[0])
    assert moves_in(distinct) == ["7S", "JS", "QS", "KS", "7H"]
