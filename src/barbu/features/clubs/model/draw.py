"""Who plays with whom on a night."""

from __future__ import annotations

import math
import random
from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Sequence
from fractions import Fraction
from itertools import combinations, cycle, islice, permutations
from typing import Literal, NamedTuple

from barbu.features.clubs.model.results import MemberId, Seating
from barbu.refusals import RequestError

# What to do when the players do not fill whole tables.
Remainder = Literal["bots", "sizes", "sit_out"]
Meetings = Counter[tuple[MemberId, MemberId]]  # each pair is counted in both orders

_FRESH_STARTS = 40


class Draw(NamedTuple):
    tables: Sequence[Seating]
    sitting_out: Sequence[MemberId] = ()


class Shape(NamedTuple):
    size: int  # of a table
    remainder: Remainder
    possible_sizes: Collection[int] = ()


def draw(
    present: Sequence[MemberId], shape: Shape, earlier: Sequence[Draw], lots: random.Random
) -> Draw:
    """Seats together those who met least in the `earlier` draws. Members sit out in turn."""
    counts = people_at_tables(len(present), shape)
    due = _sit_outs_due(earlier)
    queue = sorted(lots.sample(present, len(present)), key=lambda member: due[member])
    playing, sitting_out = queue[: sum(counts)], queue[sum(counts) :]
    met = meetings(earlier)
    groups = _least_met(playing, counts, met, lots)
    # The bots take each seat in turn, so that in duplicate every seat has people to compare.
    bot_seats = cycle(lots.sample(range(shape.size), shape.size))
    tables = []
    for group in groups:
        size = shape.size if shape.remainder == "bots" else len(group)
        bots = set(islice(bot_seats, size - len(group)))
        people = iter(lots.sample(group, len(group)))
        tables.append([None if seat in bots else next(people) for seat in range(size)])
    return Draw(tables, sitting_out)


def people_at_tables(count: int, shape: Shape) -> list[int]:
    size, remainder, possible = shape
    if remainder == "bots":
        tables = math.ceil(count / size)
        return [len(range(table, count, tables)) for table in range(tables)]
    if remainder == "sit_out":
        if count < size:
            raise RequestError("night.too_few", present=count, size=size)
        return [size] * (count // size)
    # For each number of people, this finds the tables that stray least from the wanted size.
    best: dict[int, list[int]] = {0: []}
    for people in range(1, count + 1):
        ways = [[*best[people - each], each] for each in possible if people - each in best]
        if ways:
            best[people] = min(ways, key=lambda way: sum((each - size) ** 2 for each in way))
    if count not in best:
        raise RequestError("night.no_sizes", present=count, sizes=sorted(possible))
    return sorted(best[count], reverse=True)


def meetings(nights: Iterable[Draw]) -> Meetings:
    tables = (filter(None, table) for night in nights for table in night.tables)
    return Counter(pair for table in tables for pair in permutations(table, 2))


def staleness(groups: Iterable[Iterable[MemberId]], met: Meetings) -> int:
    """Adds up earlier meetings, squared, so that two second meetings beat one third meeting."""
    return sum(met[pair] ** 2 for group in groups for pair in combinations(group, 2))


def _sit_outs_due(nights: Iterable[Draw]) -> dict[MemberId, Fraction]:
    """Gives each member's fair share of sitting out so far, less the times that they did.

    A newcomer thus starts level with the others, and not at the head of the queue.
    """
    due: dict[MemberId, Fraction] = defaultdict(Fraction)
    for tables, sitting_out in (night for night in nights if night.sitting_out):
        present = [*sitting_out, *(member for table in tables for member in table if member)]
        for member in present:
            due[member] += Fraction(len(sitting_out), len(present)) - (member in sitting_out)
    return due


def _least_met(
    players: Sequence[MemberId], counts: Sequence[int], met: Meetings, lots: random.Random
) -> list[list[MemberId]]:
    costs = {one: {other: met[one, other] ** 2 for other in players} for one in players}
    tried = []
    for _ in range(_FRESH_STARTS):
        shuffled = iter(lots.sample(players, len(players)))
        groups = [list(islice(shuffled, count)) for count in counts]
        while _swap_for_the_better(groups, costs):
            pass
        if not staleness(groups, met):
            return groups
        tried.append(groups)
    return min(tried, key=lambda groups: staleness(groups, met))


def _swap_for_the_better(
    groups: list[list[MemberId]], costs: dict[MemberId, dict[MemberId, int]]
) -> bool:
    """Tries swapping every two players at different tables, and says whether any swap helped."""
    has_swapped = False
    for here, there in combinations(groups, 2):
        for i in range(len(here)):
            for j in range(len(there)):
                one, other = costs[here[i]], costs[there[j]]
                gain = sum(one[each] - other[each] for each in here)
                gain += sum(other[each] - one[each] for each in there)
                if gain + 2 * one[there[j]] > 0:  # the two still do not meet
                    here[i], there[j] = there[j], here[i]
                    has_swapped = True
    return has_swapped
