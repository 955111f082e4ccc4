import pytest

import barbu
from barbu.rules.loading import PRESET_IDS
from support.battery import check_random_game
from support.strategies import scaled

TRICKS = {"no_hearts": -80, "no_queens": -80, "no_king_of_hearts": -80, "no_last_two": -80}
DUJARDIN = {
    3: TRICKS | {"no_tricks": -100, "salad": -420, "domino": 400},
    4: TRICKS | {"no_tricks": -80, "salad": -400, "domino": 400},
    5: TRICKS | {"no_tricks": -60, "salad": -380, "domino": 400},
}
HUNGARIAN = {
    "domino": -60,
    "no_king_of_hearts": 50,
    "no_hearts": 130,
    "no_queens": 100,
    "no_tricks": 65,
    "salad": 345,
}
CLASSIC = {
    "no_tricks": -26,
    "no_queens": -24,
    "no_last_two": -30,
    "no_hearts": -30,
    "no_king_of_hearts": -20,
    "trumps": 65,
    "domino": 65,
}
# Rules and players: each deal's total, and the whole game's.
TOTALS = {
    ("dujardin", 3): (DUJARDIN[3], -40),
    ("dujardin", 4): (DUJARDIN[4], 0),
    ("dujardin", 5): (DUJARDIN[5], 40),
    ("dujardin-choice", 3): (DUJARDIN[3], -120),
    ("dujardin-choice", 4): (DUJARDIN[4], 0),
    ("dujardin-choice", 5): (DUJARDIN[5], 200),
    ("hungarian", 4): (HUNGARIAN, 2520),
    ("classic", 4): (CLASSIC, 0),
}
TABLES = [(name, count) for name in PRESET_IDS for count in barbu.load_rules(name).players]


@pytest.mark.parametrize("seed", range(scaled(4)))
@pytest.mark.parametrize(("rules", "players"), TABLES)
def test_random_games_end_and_add_up(rules, players, seed):
    by_contract, whole = TOTALS[rules, players]
    game = check_random_game(rules, players, seed)
    for deal in game.finished_deals:
        assert sum(deal.scores) == by_contract[deal.contract]
    assert sum(game.totals) == whole
