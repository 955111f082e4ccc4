"""Refuses rules that read well but could not be played to the end."""

from __future__ import annotations

import math
from typing import Any

from barbu.errors import RulesError
from barbu.rules import limits
from barbu.rules.cards import RANKS
from barbu.rules.model import LayoutContract, Rules, TrickContract
from barbu.rules.points import MOST_OF_A_SUIT, key_kind, tricks_named
from barbu.rules.setup import Setup, set_up


def check_playable(rules: Rules, player_count: int) -> None:
    try:
        _check(rules, player_count)
    except RulesError as error:
        if player_count in dict(rules.with_players):
            error.at("where.players", players=player_count)
        raise


def check_cut(rules: Rules) -> None:
    """Refuses rules under which every cut ties. Rules that are already stored skip this check."""
    for count in () if rules.first_declarer else rules.players:
        if not (setup := set_up(rules, count)).can_cut:
            raise _fault("remove", "rules.cut_always_ties", card=setup.deck[0])


def _check(rules: Rules, player_count: int) -> None:
    deals = rules.deal_count(player_count)
    if deals > limits.DEALS:
        key = "rounds" if rules.rounds > 1 else "play"
        raise _fault(key, "rules.too_many_deals", deals=deals, most=limits.DEALS)
    if rules.doubling.who != "off" and rules.doubling.owed > deals // player_count:
        owed, declared = rules.doubling.owed, deals // player_count
        raise _fault("doubling.owed", "rules.too_many_owed", owed=owed, count=declared)
    setup = set_up(rules, player_count)
    patterns = {pattern for card in setup.deck for pattern in (card, card.rank, card.suit)}
    if rules.first_declarer:
        _check_in_deck(setup, patterns, rules.first_declarer, "first_declarer")
    for contract in setup.rules.contracts:
        if isinstance(contract, TrickContract):
            _check_tricks(setup, patterns, contract)
        elif contract.id in rules.play:
            _check_layout(setup, contract)


def _check_tricks(setup: Setup, patterns: set[str], contract: TrickContract) -> None:
    path = f"contracts.{contract.id}"
    for key, _ in contract.points:
        if key_kind(key) in ("card", "rank", "suit"):
            _check_in_deck(setup, patterns, key, f"{path}.points.{key}")
        elif key != MOST_OF_A_SUIT and not tricks_named(key, setup.hand_size):
            sizes = {"players": setup.player_count, "tricks": setup.hand_size}
            raise _fault(f"{path}.points.{key}", "rules.no_such_trick", **sizes)
    for pattern in contract.must_shed:
        _check_in_deck(setup, patterns, pattern, f"{path}.must_shed")
    if contract.id not in setup.rules.play:
        return
    prizes = setup.values[contract.id].prize_count
    if prizes == 0:
        key = "combines" if contract.combines else "points"
        raise _fault(f"{path}.{key}", "rules.nothing_to_score")
    if prizes == 1 and contract.has_sweep:
        key = "sweep" if contract.sweep else "sweep_reverses"
        raise _fault(f"{path}.{key}", "rules.sweep_of_one")
    _check_ties(setup, contract)


def _check_ties(setup: Setup, contract: TrickContract) -> None:
    """Refuses points for the most of a suit that those who tie could not share equally.

    As many players can tie as can take a trick each.
    """
    values, ties = setup.values[contract.id], range(2, min(setup.player_count, setup.hand_size) + 1)
    for part, weight in values.parts.items():
        points = values.own[part].most_of_a_suit * weight
        if uneven := [tied for tied in ties if points % tied]:
            key = f"points.{MOST_OF_A_SUIT}" if part == contract.id else "combines"
            step = math.lcm(*ties)
            raise _fault(
                f"contracts.{contract.id}.{key}",
                "rules.tie_not_whole",
                points=points,
                tied=uneven[0],
                step=step,
            )


def _check_in_deck(setup: Setup, patterns: set[str], pattern: str, key: str) -> None:
    if pattern not in patterns:
        raise _fault(key, "rules.not_in_deck", value=pattern, cards=len(setup.deck))


def _check_layout(setup: Setup, contract: LayoutContract) -> None:
    path = f"contracts.{contract.id}"
    most = max(setup.rules.players)
    if len(contract.places) > most:
        raise _fault(
            f"{path}.places", "rules.too_many_places", places=len(contract.places), players=most
        )
    if len(set(setup.places(contract))) == 1:
        raise _fault(f"{path}.places", "rules.equal_places")
    if contract.start in RANKS and contract.start not in setup.start_ranks:
        raise _fault(
            f"{path}.start", "rules.start_missing", rank=contract.start, players=setup.player_count
        )
    if not setup.start_ranks:
        raise _fault("remove", "rules.no_start_rank")


def _fault(key: str, code: str, /, **params: Any) -> RulesError:
    return RulesError(code, **params).at("where.key", key=key)
