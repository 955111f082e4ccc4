"""Which moves a screen may make without asking its player."""

import random

import pytest

import barbu
from barbu.engine.phases import is_after_ace
from barbu.features.tables.model.forced import forced_move
from barbu.features.tables.model.room import Room, Seat

PEOPLE = tuple(Seat(name, person=name) for name in "ABCD")
BOTS = tuple(Seat(name, "casual") for name in "BCD")
RULES = {"extends": "dujardin", "play": ["no_tricks", "domino"] * 4}


def situation(game):
    (move, *others), hand = game.legal_moves, game.view(game.turn).hand
    if others:
        return "a choice"
    if move == "pass":
        return "nothing after an ace" if is_after_ace(game.deal.phase) else "nothing fits"
    return "last trick" if len(hand) == 1 and game.deal.phase.name == "tricks" else "one card"


@pytest.mark.parametrize(
    ("room", "for_player", "for_watcher"),
    [
        (Room(PEOPLE[:1] + BOTS), {"one card": "card", "last trick": "card"}, {}),
        (Room(PEOPLE), {}, {}),
        (Room(PEOPLE, is_passed_round=True), *[{"last trick": "last_card"}] * 2),
    ],
    ids=["against bots", "among friends", "passed round"],
)
def test_a_move_is_forced_only_where_making_it_at_once_tells_nothing(room, for_player, for_watcher):
    seen, lots = set(), random.Random(1)
    for seed in range(3):
        game = barbu.Game.new(barbu.load_rules(RULES), players=4, seed=seed)
        while not game.is_over:
            if not room.seats[game.turn].bot:
                seen.add(now := situation(game))
                expected = (for_player | {"nothing fits": "pass"}).get(now)
                assert forced_move(room, game, game.turn) == expected
                assert forced_move(room, game, None) == for_watcher.get(now)
            game = game.play(lots.choice(game.legal_moves))
    assert len(seen) == 5
