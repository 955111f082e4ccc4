"""The mistakes that players complain of, each looked for in many generated positions."""

from itertools import islice

import barbu
from barbu.engine.scoring import prize_takers
from barbu.engine.tricks import best_card
from support.deals import random_states
from support.strategies import scaled

POSITIONS = scaled(60)


def views(tables, is_wanted):
    """From random play, so that they include positions that good players would not reach."""

    loaded = [(barbu.load_rules(rules), contract) for rules, contract in tables]

    def generate():
        for seed in range(12_000):
            rules, contract = loaded[seed % len(loaded)]
            start = barbu.Deal.new(rules, barbu.Game.new(rules, seed=seed).deal.dealt, 0, contract)
            turns = (
                each.view(each.turn) for each in random_states(start, seed) if not each.is_over
            )
            yield from islice(
                (view for view in turns if view.phase.name == "tricks" and is_wanted(view)), 1
            )

    found = list(islice(generate(), POSITIONS))
    assert len(found) == POSITIONS
    return found


def howlers(positions, is_howler):
    bots = {level: barbu.bots.make(level, seed=1) for level in ("strong", "expert")}
    chosen = [(level, view, bot.choose(view)) for level, bot in bots.items() for view in positions]
    return [(name, view, view.trick, move) for name, view, move in chosen if is_howler(view, move)]


def takes(view, card):
    return best_card((*view.trick, card), None) == card


def is_last_with_a_choice(view):
    return (
        len(view.trick) == view.player_count - 1
        and len({takes(view, card) for card in view.legal_moves}) == 2
    )


def hidden_in(view, suit):
    seen = {*view.hand, *(move for _, move in view.history)}
    return [card for card in view.terms.setup.deck if card.suit == suit and card not in seen]


def house(**keys):
    return {"extends": "dujardin", "players": 4, "play": ["own"], "contracts": {"own": keys}}, "own"


def test_it_ducks_a_penalty_when_last_to_play():
    contracts = ("no_king_of_hearts", "no_queens", "salad")
    tables = [(rules, name) for rules in ("dujardin", "hungarian") for name in contracts]

    def has_a_big_penalty(view):
        values = view.terms.setup.values[view.contract]
        pot = sum(values.cards.get(card, 0) for card in view.trick)
        return is_last_with_a_choice(view) and abs(pot) >= abs(values.total) / 6

    assert howlers(views(tables, has_a_big_penalty), takes) == []


def test_it_sheds_the_king_of_hearts_when_void():
    tables = [(rules, "no_king_of_hearts") for rules in ("dujardin", "hungarian", "classic")]

    def may_discard_it(view):
        is_void = "KH" in view.legal_moves and view.trick and view.trick[0].suit != "H"
        return is_void and not might_keep_it_for_a_double(view)

    def might_keep_it_for_a_double(view):
        """The king is worth more on a rival with whom there are more doubles to settle."""
        bets = [
            sum({view.seat, seat} == {*pair} for pair in view.terms.doubles) for seat in range(4)
        ]
        places = [view.trick.index(best_card(view.trick, None)), *range(len(view.trick) + 1, 4)]
        return any(bets[(view.phase.leader + place) % 4] < max(bets) for place in places)

    assert howlers(views(tables, may_discard_it), lambda view, card: card != "KH") == []


def test_it_leads_an_exit_rather_than_a_suit_that_nobody_else_holds():
    contracts = ("no_tricks", "no_hearts", "no_queens", "no_king_of_hearts", "salad")
    tables = [(rules, name) for rules in ("dujardin", "hungarian") for name in contracts]

    def is_dead(view, card):
        return not hidden_in(view, card.suit)

    def is_exit(view, card):
        others = hidden_in(view, card.suit)
        return others and card.height < others[0].height

    def has_both(view):
        return not view.trick and all(
            any(test(view, card) for card in view.legal_moves) for test in (is_dead, is_exit)
        )

    assert howlers(views(tables, has_both), is_dead) == []


def test_it_takes_what_a_house_rule_has_turned_into_a_prize():
    tables = [
        house(points={"KH": 80}),
        house(combines=["no_king_of_hearts"], factor=-1),
        house(points={"Q": -20, "KH": 80}),
    ]
    positions = views(
        tables,
        lambda view: (
            is_last_with_a_choice(view)
            and "KH" in view.trick
            and not any(card.rank == "Q" for card in view.trick)
        ),
    )
    assert howlers(positions, lambda view, card: not takes(view, card)) == []


def test_it_keeps_what_a_house_rule_has_turned_into_a_prize():
    def could_throw_it_away(view):
        return (
            "AH" in view.legal_moves
            and len(view.legal_moves) > 2
            and view.trick
            and view.trick[0].suit != "H"
        )

    positions = views([house(points={"AH": 80})], could_throw_it_away)
    assert howlers(positions, lambda view, card: card == "AH") == []


def test_it_stops_a_sweep_that_would_reverse_the_score():
    def is_the_last_chance(view):
        values = view.terms.setup.values["own"]
        takers = prize_takers(values, view.phase.done)
        on_table = sum(card in values.cards for card in view.trick)
        if not is_last_with_a_choice(view) or not view.phase.scoring_cards_left == on_table == 1:
            return False
        winner = (view.phase.leader + view.trick.index(best_card(view.trick, None))) % 4
        return takers == {winner}

    tables = [house(points={f"{rank}H": -40, "QS": -40}, sweep_reverses=True) for rank in "JT9"]
    tables.append(house(points={"JS": -20, "TH": -20, "9D": -20}, sweep_reverses=True))
    assert (
        howlers(views(tables, is_the_last_chance), lambda view, card: not takes(view, card)) == []
    )
