import copy
import dataclasses
import pickle
import subprocess
import sys
from collections import Counter

import pytest

import barbu
from barbu.engine.shuffle import cut_for_deal, shuffle_key
from barbu.rules.setup import set_up
from support.deals import cards, deal, finish, legal, random_states, refusal

BOX_ORDER = [
    *("no_tricks", "no_hearts", "no_queens", "no_king_of_hearts", "no_last_two", "salad"),
    *("domino", "domino"),
]


@pytest.mark.parametrize(
    ("rules", "players", "size", "missing"),
    [
        ("dujardin", 3, 10, "7S 7C"),
        ("dujardin", 4, 8, ""),
        ("dujardin", 5, 6, "7S 7C"),
        ("hungarian", 4, 13, ""),
    ],
)
def test_the_whole_deck_is_dealt_evenly(rules, players, size, missing):
    game = barbu.Game.new(rules, players)
    hands = [game.view(seat).hand for seat in range(players)]
    ranks = "789TJQKA" if rules == "dujardin" else "23456789TJQKA"
    deck = {rank + suit for rank in ranks for suit in "SHDC"}
    assert [len(hand) for hand in hands] == [size] * players
    assert {card for hand in hands for card in hand} == deck - cards(missing)


def test_four_play_unless_told_otherwise():
    assert len(barbu.Game.new("dujardin").players) == 4


def test_the_highest_cut_deals_and_those_tied_cut_again():
    setup = set_up(barbu.load_rules("dujardin"), 4)
    recuts = 0
    for seed in range(100):
        dealer, rounds = cut_for_deal(setup, shuffle_key(seed))
        cutting = [0, 1, 2, 3]
        for drawn in rounds:
            assert [seat for seat, _ in drawn] == cutting
            best = max(card.height for _, card in drawn)
            cutting = [seat for seat, card in drawn if card.height == best]
        assert cutting == [dealer]
        assert barbu.Game.new("dujardin", 4, seed).turn == (dealer + 1) % 4
        recuts += len(rounds) > 1
    assert recuts > 5


def test_dujardin_plays_eight_deals_in_the_boxs_order_with_no_contract_move():
    deals = finish(barbu.Game.new("dujardin", 4, 1)).finished_deals
    assert [each.contract for each in deals] == BOX_ORDER
    assert not any(move.startswith("contract") for each in deals for _, move in each.history)


@pytest.mark.parametrize("rules", ["dujardin", "dujardin-choice", "hungarian"])
def test_the_declarer_moves_on_one_seat_each_deal(rules):
    first, *_ = deals = finish(barbu.Game.new(rules, 4, 2)).finished_deals
    assert [each.declarer for each in deals] == [
        (first.declarer + index) % 4 for index in range(len(deals))
    ]


@pytest.mark.parametrize(("players", "length"), [(3, 24), (4, 32), (5, 40)])
def test_by_choice_each_player_uses_each_of_the_eight_slots(players, length):
    deals = finish(barbu.Game.new("dujardin-choice", players, 3)).finished_deals
    assert len(deals) == length
    for seat in range(players):
        assert Counter(each.contract for each in deals if each.declarer == seat) == Counter(
            BOX_ORDER
        )


def test_a_hungarian_declarer_cannot_pick_a_contract_twice():
    states = random_states(barbu.Game.new("hungarian", 4, 4), 0)
    fifth = next(game for game in states if len(game.finished_deals) == 4)
    used = f"contract:{fifth.finished_deals[0].contract}"
    assert len(legal(fifth)) == 5
    assert refusal(fifth, used).code == "move.contract_used"
    assert refusal(fifth, "contract:trumps").code == "move.no_such_contract"
    assert refusal(fifth, fifth.view(fifth.turn).hand[0]).code == "move.choose_contract"


def test_the_declarer_sees_their_hand_before_choosing():
    game = barbu.Game.new("hungarian")
    view = game.view(game.turn)
    assert (view.contract, len(view.hand), len(view.legal_moves)) == (None, 13, 6)


@pytest.mark.parametrize(("rules", "best"), [("dujardin", max), ("hungarian", min)])
def test_the_best_total_wins(rules, best):
    game = finish(barbu.Game.new(rules, 4, 5))
    assert {game.totals[seat] for seat in game.winners} == {best(game.totals)}
    assert refusal(game, "pass").code == "move.game_over"
    assert (game.turn, game.legal_moves) == (None, ())


def test_players_tied_for_the_best_total_share_the_win():
    games = (finish(barbu.Game.new("dujardin", 4, seed)) for seed in range(300))
    tied = next(game for game in games if game.totals.count(max(game.totals)) == 2)
    assert [tied.totals[seat] for seat in tied.winners] == [max(tied.totals)] * 2


def test_nobody_has_won_an_unfinished_game():
    assert barbu.Game.new("dujardin").winners == ()


def test_a_seed_gives_the_same_deals_whatever_is_played():
    one, other = (finish(barbu.Game.new("hungarian", 4, 9), lots) for lots in (1, 2))
    assert one.totals != other.totals
    assert [each.dealt for each in one.finished_deals] == [
        each.dealt for each in other.finished_deals
    ]


def test_a_seed_gives_these_cards_on_every_platform():
    game = barbu.Game.new("dujardin", 4, seed=1)
    assert (game.turn, " ".join(game.view(0).hand)) == (1, "AS 8H 9H 8D 9D KD TC JC")


def test_every_card_reaches_every_seat_about_as_often():
    counts = Counter(
        card for seed in range(2000) for card in barbu.Game.new("dujardin", 4, seed).view(0).hand
    )
    assert len(counts) == 32
    assert all(420 < count < 580 for count in counts.values())


def test_games_without_a_seed_differ():
    assert barbu.Game.new("hungarian").view(0).hand != barbu.Game.new("hungarian").view(0).hand


def test_a_move_leaves_the_old_game_as_it_was():
    game = barbu.Game.new("dujardin", 4, 1)
    before = game.to_record()
    game.play(game.legal_moves[0])
    assert game.to_record() == before
    with pytest.raises(dataclasses.FrozenInstanceError):
        game.players = ()


def test_a_game_survives_pickling_and_copying():
    game = barbu.Game.new("hungarian", 4, 1).play("contract:salad")
    for twin in (pickle.loads(pickle.dumps(game)), copy.deepcopy(game)):
        assert finish(twin) == finish(game)


@pytest.mark.parametrize("typed", ["TS", "ts", "10s", "10♠", " 10 ♠\ufe0f ", "♠10"])
def test_a_card_may_be_typed_loosely(typed):
    assert deal("dujardin", "salad", "TS").play(typed).history == ((0, "TS"),)


@pytest.mark.parametrize("move", ["", "1S", "KX", "rank:1", "double:", "\x1b[2J", None, 7, ["KH"]])
def test_what_is_not_a_move_is_refused(move):
    error = refusal(barbu.Game.new("dujardin"), move)
    assert error.code == "move.unreadable"
    assert str(error).isprintable()


@pytest.mark.parametrize(
    ("start", "says"),
    [
        (lambda: barbu.Game.new("hungarian", 3), "for 4 players, not 3"),
        (lambda: barbu.Game.new("dujardin", 10**30), "for 3, 4 or 5 players"),
        (lambda: barbu.Game.new("dujardn"), "did you mean “dujardin”"),
        (lambda: barbu.Game.new("dujardin", ["A", "", "C"]), "must not be empty"),
        (lambda: barbu.Game.new("dujardin", ["A", "B\n2", "C"]), "control character"),
        (lambda: barbu.Game.new("dujardin", "abc"), "expected a list"),
        (lambda: barbu.Game.new("dujardin", seed="x"), "seed: expected a whole number"),
        (lambda: barbu.Game.new("dujardin").view(4), "seats run from 0 to 3"),
        (lambda: barbu.Game.new("dujardin").view(-1), "seats run from 0 to 3"),
        (lambda: deal("dujardin", "salat"), "did you mean “salad”"),
        (lambda: deal("dujardin", "salad", "KH", "KH"), "KH is dealt twice"),
        (lambda: deal("dujardin", "salad", "2H"), "2H is not in this deck"),
        (lambda: deal("dujardin", "salad", declarer=4), "4 is not between 0 and 3"),
        (lambda: barbu.Deal.new("dujardin", [["7S"], ["8S"], ["9S"], ["TS"]]), "instead of 8"),
    ],
)
def test_a_bad_start_names_its_cause(start, says):
    with pytest.raises(barbu.BarbuError, match=says):
        start()


def test_importing_barbu_loads_the_standard_library_only():
    script = (
        "import sys; before = set(sys.modules); import barbu; barbu.bots.make('casual');"
        "print({name.partition('.')[0] for name in set(sys.modules) - before}"
        " - sys.stdlib_module_names)"
    )
    assert subprocess.check_output([sys.executable, "-c", script], text=True) == "{'barbu'}\n"
