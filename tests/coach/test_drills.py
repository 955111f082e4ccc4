import json

import pytest

import barbu
from barbu.coach.analysis import hint
from barbu.coach.drills.puzzle import puzzle_at, shown_lacking, view_of
from barbu.coach.drills.search import search
from barbu.rules.loading import load_rules


@pytest.mark.parametrize(
    ("rules", "principle", "found_in"),
    [
        ("hungarian", "duck_high", "hungarian"),
        ("hungarian", "hold_gate", "hungarian"),
        ("dujardin", "draw_trumps", "classic"),
        ("dujardin", "spend_contract", "classic"),
    ],
)
def test_a_fresh_position_has_the_answer_that_a_hint_gives(rules, principle, found_in):
    *_, puzzle = search(load_rules(rules), 4, principle, 1)
    view = view_of(puzzle)
    assert (view.rules.id, puzzle["advice"]["principle"]) == (found_in, principle)
    assert set(puzzle["answers"]) < set(view.legal_moves)
    assert hint(view, (), seed=7)["best"] in puzzle["answers"]


def test_a_puzzle_gives_back_its_view_and_only_true_voids():
    game, bot, voids = barbu.Game.new("classic", seed=3), barbu.bots.make("random", 1), 0
    while len(game.finished_deals) < 7:
        view = game.view(game.turn)
        if len(view.history) % 9 == 0:
            puzzle = json.loads(json.dumps(puzzle_at(view, {}, ())))
            again = view_of(puzzle)
            assert (again.phase, again.legal_moves) == (view.phase, view.legal_moves)
            assert (again.history, again.terms.doubles) == (view.history, view.terms.doubles)
            for seat, lacking in enumerate(shown_lacking(puzzle)):
                hand = game.view(seat).hand
                assert not {*hand, *(card.suit for card in hand)} & set(lacking)
                voids += len(lacking)
        game = game.play(bot.choose(view))
    assert voids > 10
