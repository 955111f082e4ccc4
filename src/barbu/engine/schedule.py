"""From one deal to the next: who declares, what is left to choose and which doubles are owed."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple

from barbu.engine.terms import Standing, Terms
from barbu.rules.setup import Setup

Slots = tuple[tuple[str, ...], ...]
Owed = tuple[tuple[int, ...], ...]


def first_terms(setup: Setup, declarer: int) -> Terms:
    zeros, left = (0,) * setup.player_count, deals_left(setup, 0)
    standing = Standing(0, zeros, _all_slots(setup), _all_owed(setup), left, is_opening=True)
    return _terms(setup, standing, declarer)


def next_terms(last: Terms, scores: Sequence[int]) -> Terms:
    setup, before = last.setup, last.standing
    index, unused = before.deal_index + 1, unused_after(last)
    declarer = declarer_of(setup, last.declarer - declarer_of(setup, 0, index - 1), index)
    totals = tuple(total + score for total, score in zip(before.totals, scores, strict=True))
    slots, left = unused if any(unused) else _all_slots(setup), deals_left(setup, index)
    return _terms(setup, Standing(index, totals, slots, owed_after(last), left), declarer)


class Called(NamedTuple):
    """What some deals have used up, in whatever order they were played."""

    picks: Iterable[tuple[int, str]]  # (declarer, contract), of one round
    declared: Mapping[int, int]  # deals, by declarer
    doubled: Mapping[tuple[int, int], int]  # doubles of a declarer, by (by, of)


def terms_beside(setup: Setup, declarers: Sequence[int], index: int, others: Called) -> Terms:
    """A deal's terms as all the others leave them, whether those came before it or after.

    `declarers` has the declarer of every deal of the game.
    """
    count, declarer = setup.player_count, declarers[index]
    left = declarers.count(declarer) - others.declared[declarer]
    slots = _ticked_off(setup, _all_slots(setup), others.picks)
    owed = _paid(_all_owed(setup), others.doubled)
    standing = Standing(index, (0,) * count, slots, owed, left, is_opening=index == 0)
    return _terms(setup, standing, declarer)


def round_of(setup: Setup, index: int) -> range:
    """The deals in which the contracts are gone through once."""
    length = setup.rules.deal_count(setup.player_count) // setup.rules.rounds
    return range(index - index % length, index - index % length + length)


def last_deals(setup: Setup) -> range:
    """The deals in which the totals matter: the last six, but at most half of the game."""
    count = setup.rules.deal_count(setup.player_count)
    return range(max(count - 6, (count + 1) // 2), count)


def pool_of(setup: Setup, declarers: Sequence[int], index: int) -> int:
    """Numbers the list that a deal's contract is picked from: one declarer's, in one round."""
    if setup.rules.order == "fixed":
        return index
    return round_of(setup, index).start + (declarers[index] - declarers[0]) % setup.player_count


def dealer_of(terms: Terms) -> int:
    return (terms.declarer - (not terms.setup.rules.dealer_declares)) % terms.setup.player_count


def declarer_of(setup: Setup, first_declarer: int, deal_index: int) -> int:
    return (first_declarer + deal_index // deals_in_a_turn(setup)) % setup.player_count


def deals_in_a_turn(setup: Setup) -> int:
    """How many deals in a row one player declares."""
    return len(setup.rules.play) if setup.rules.declarer == "blocks" else 1


def unused_after(terms: Terms) -> Slots:
    """Each seat's open slots once this deal's contract is ticked off."""
    picks = [(terms.declarer, terms.contract.id)] if terms.contract else []
    return _ticked_off(terms.setup, terms.standing.unused, picks)


def owed_after(terms: Terms) -> Owed:
    """The doubles still owed, counting those made so far in this deal."""
    made = {pair: 1 for pair in terms.doubles if pair[1] == terms.declarer}
    return _paid(terms.standing.owed, made) if made else terms.standing.owed


def _all_slots(setup: Setup) -> Slots:
    return (setup.rules.play,) * setup.player_count


def _all_owed(setup: Setup) -> Owed:
    doubling, seats = setup.rules.doubling, range(setup.player_count)
    due = doubling.owed if doubling.who != "off" else 0
    return tuple(tuple(0 if seat == other else due for other in seats) for seat in seats)


def _ticked_off(setup: Setup, before: Slots, picks: Iterable[tuple[int, str]]) -> Slots:
    unused = [list(slots) for slots in before]
    for declarer, contract in picks:
        for slots in [unused[declarer]] if setup.rules.everyone_declares_all else unused:
            slots.remove(contract)
    return tuple(map(tuple, unused))


def _paid(before: Owed, made: Mapping[tuple[int, int], int]) -> Owed:
    owed = [list(row) for row in before]
    for (by, of), count in made.items():
        owed[by][of] = max(owed[by][of] - count, 0)
    return tuple(map(tuple, owed))


def _terms(setup: Setup, standing: Standing, declarer: int) -> Terms:
    rules, terms = setup.rules, Terms(setup, standing, declarer)
    if rules.order == "fixed":
        return terms.with_contract(
            rules.contract(rules.play[standing.deal_index % len(rules.play)])
        )
    return terms


def deals_left(setup: Setup, index: int) -> int:
    """How many deals, from this one on, its declarer has."""
    rules, count = setup.rules, setup.player_count
    if rules.declarer == "each_deal":
        return len(range(index, rules.deal_count(count), count))
    block, place = divmod(index, len(rules.play))
    return (rules.rounds - block // count) * len(rules.play) - place
