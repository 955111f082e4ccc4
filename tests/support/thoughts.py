"""What the bots and the coach make of a position. It runs natively, and in Pyodide."""

import barbu
from barbu.coach import analysis, review

NAMES = ("A", "B", "C", "D", "E", "F")


def _after(rules, seed, moves):
    game = barbu.Game.new(rules, seed=seed)
    for move in moves:
        game = game.play(move)
    return game


def choices(rules, seed, moves):
    game = _after(rules, seed, moves)
    return [
        barbu.bots.make(level, 1).choose(game.view(game.turn)) for level in ("strong", "expert")
    ]


def hint(rules, seed, moves):
    game = _after(rules, seed, moves)
    return analysis.hint(game.view(game.turn), NAMES)


def review_of(rules, seed, moves):
    """Of the first deal: par, and the judgement of seat 0's third choice."""
    deal = _after(rules, seed, moves).finished_deals[0]
    return review.par(deal, 0), review.judgements(deal, 0, NAMES)[2]()
