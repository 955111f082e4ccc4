"""From one deal to the next: who declares, what is left to choose and which doubles are owed."""

from __future__ import annotations

from collections.abc import Sequence

from barbu.engine.terms import Standing, Terms
from barbu.rules.setup import Setup


def first_terms(setup: Setup, declarer: int) -> Terms:
    rules, seats = setup.rules, range(setup.player_count)
    due = rules.doubling.owed if rules.doubling.who != "off" else 0
    owed = tuple(tuple(0 if seat == other else due for other in seats) for seat in seats)
    return _terms(setup, 0, declarer, (0,) * len(seats), (rules.play,) * len(seats), owed)


def next_terms(last: Terms, scores: Sequence[int]) -> Terms:
    setup, before = last.setup, last.standing
    index = before.deal_index + 1
    unused = unused_after(last)
    if not any(unused):
        unused = (setup.rules.play,) * setup.player_count
    declarer = declarer_of(setup, last.declarer - declarer_of(setup, 0, index - 1), index)
    totals = tuple(total + score for total, score in zip(before.totals, scores, strict=True))
    return _terms(setup, index, declarer, totals, unused, owed_after(last))


def declarer_of(setup: Setup, first_declarer: int, deal_index: int) -> int:
    deals_each = len(setup.rules.play) if setup.rules.declarer == "blocks" else 1
    return (first_declarer + deal_index // deals_each) % setup.player_count


def turns_to_declare(setup: Setup, place: int) -> int:
    """How many deals fall to the player who is `place` seats after the first declarer."""
    deals_each = len(setup.rules.play) if setup.rules.declarer == "blocks" else 1
    return _deals_left(setup, place * deals_each)


def unused_after(terms: Terms) -> tuple[tuple[str, ...], ...]:
    """Each seat's open slots once this deal's contract is ticked off."""
    unused = [list(slots) for slots in terms.standing.unused]
    if terms.contract:
        is_own = terms.setup.rules.everyone_declares_all
        for slots in [unused[terms.declarer]] if is_own else unused:
            slots.remove(terms.contract.id)
    return tuple(map(tuple, unused))


def owed_after(terms: Terms) -> tuple[tuple[int, ...], ...]:
    """The doubles still owed, counting those made so far in this deal."""
    owed = [list(row) for row in terms.standing.owed]
    for by, of in terms.doubles:
        if of == terms.declarer:
            owed[by][of] = max(owed[by][of] - 1, 0)
    return tuple(map(tuple, owed))


def _terms(
    setup: Setup,
    index: int,
    declarer: int,
    totals: tuple[int, ...],
    unused: tuple[tuple[str, ...], ...],
    owed: tuple[tuple[int, ...], ...],
) -> Terms:
    rules = setup.rules
    terms = Terms(setup, Standing(index, totals, unused, owed, _deals_left(setup, index)), declarer)
    if rules.order == "fixed":
        return terms.with_contract(rules.contract(unused[declarer][0]))
    return terms


def _deals_left(setup: Setup, index: int) -> int:
    """How many deals, from this one on, its declarer has."""
    rules, count = setup.rules, setup.player_count
    if rules.declarer == "each_deal":
        return len(range(index, rules.deal_count(count), count))
    block, place = divmod(index, len(rules.play))
    return (rules.rounds - block // count) * len(rules.play) - place
