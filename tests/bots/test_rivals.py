import numpy as np

from barbu.bots.search import rivals
from barbu.kernel.structs import MOST_SEATS, mask_of
from barbu.kernel.styles import AT_RANDOM, MODEL_COUNT, STYLE_COUNT
from support.deals import deal, play


def fits_of(*known, moves):
    """As seat 0 sees it, for the hands that are really left."""
    state = play(deal("dujardin", "no_tricks", *known), moves)
    hands = np.zeros((1, MOST_SEATS), np.int64)
    hands[0, :4] = [mask_of(state.view(seat).hand) for seat in range(4)]
    return rivals.fits(state.view(0), hands)


def test_who_ducks_low_is_unlikely_to_have_had_a_higher_duck():
    own, others = "KS 7H 8H 9H TH JH QH KH", "7D 8D 9D TD JD QD"
    with_the_queen, with_the_ace = (
        rivals.evidence(fits_of(own, f"7S {card} {others}", moves="KS 7S")) for card in ("QS", "AS")
    )
    assert with_the_ace > 3 * with_the_queen


def test_a_forced_move_says_nothing():
    fits = fits_of("KS 7H 8H 9H TH JH QH KH", "7S 7D 8D 9D TD JD QD KD", moves="KS 7S")
    assert (fits == 1).all()


def test_a_rival_is_played_in_the_style_that_fits_and_their_neighbours_often_too():
    fits = np.ones((400, 4, MODEL_COUNT), np.float32)
    fits[:, 1] = np.arange(MODEL_COUNT) == STYLE_COUNT + AT_RANDOM
    shares = (rivals.likely_styles(fits, np.random.default_rng(0)) == AT_RANDOM).mean(axis=0)
    assert shares[1] == 1
    assert 0.3 < shares[2] < 0.7
