from pathlib import Path

import pytest

import barbu
from barbu.bots.match import play_out, seat_bots

FOLDER = Path(__file__).parents[2] / "benchmarks" / "sparring"
BOTS = [
    f"{FOLDER}/void_maker.py:VoidMaker",
    f"{FOLDER}/erratic.py:Erratic",
    f"{FOLDER}/held_out/counter.py:CardCounter",
    f"{FOLDER}/held_out/searcher.py:ShallowSearcher",
]


@pytest.mark.parametrize(("rules", "players"), [("classic", 4), ("dujardin", 5)])
def test_the_sparring_bots_play_whole_games_that_a_seed_repeats(rules, players):
    def play():
        game = barbu.Game.new(barbu.load_rules(rules), players, 1)
        return play_out(game, seat_bots((BOTS * 2)[:players], 1))

    first = play()
    assert first.winners
    assert first.totals == play().totals
