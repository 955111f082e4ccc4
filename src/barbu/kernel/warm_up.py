"""Compiles the functions that the bots call. Run as a program, it fills the cache."""

from __future__ import annotations

import numpy as np

from barbu.engine.game import Game
from barbu.kernel import cache
from barbu.kernel.choices import options_of_rivals
from barbu.kernel.encoding import encode_rules, encode_state
from barbu.kernel.knowledge import cards_played, knowledge_of
from barbu.kernel.likelihood import likelihoods
from barbu.kernel.policy.network import shipped_policy
from barbu.kernel.policy.styles import usual_models, usual_styles
from barbu.kernel.ratings import rate_moves
from barbu.kernel.rollouts import NO_MOVE, roll_out
from barbu.kernel.sampler import sample_hands
from barbu.kernel.structs import MOST_SEATS
from barbu.kernel.swaps import swap_cards


def compile_all() -> None:
    game = Game.new("dujardin", seed=0)
    view = game.view(game.turn)
    policy = shipped_policy()
    position = encode_rules(view.terms), encode_state(view.terms, view.phase)
    hands = sample_hands(*knowledge_of(view), 1, 0)
    seated, no_moves = np.zeros((1, MOST_SEATS), np.int64), np.zeros(0, np.int64)
    rate_moves(policy, *position, no_moves, hands[0])
    roll_out(policy, usual_styles(), *position, hands, seated, np.array([NO_MOVE]), 0, 0)
    likelihoods(policy, usual_models(), *position, hands, no_moves, 0)
    options_of_rivals(policy, *position, hands[0], no_moves, 0, 0)
    guesses = cards_played(view), hands, seated, np.ones(seated.shape)
    swap_cards(policy, usual_styles(), *position, no_moves, knowledge_of(view), *guesses, 1, 1, 0)
    cache.mark_filled()


if __name__ == "__main__":
    compile_all()
