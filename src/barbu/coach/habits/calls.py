"""Naming the start rank, or trumps."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from statistics import fmean

from barbu.bots.casual.layout import waiting
from barbu.coach.habits.habit import Habit, Habits, habit
from barbu.coach.holdings import end_of, examples, near_the_start, steps_from
from barbu.engine.moves import value_of
from barbu.engine.view import View
from barbu.rules.cards import SUITS, Card
from barbu.rules.model import LayoutContract

_MOST_NAMED = 4
_OFF_CENTRE = 2  # by how many steps one end of the rows must be nearer than the other

Suits = Mapping[str, Sequence[Card]]  # the cards held, by the move that makes them trumps


class Start:
    """How the hand lies around one start rank."""

    def __init__(self, view: View, move: str) -> None:
        self.move, self.rank, self.hand = move, value_of(move), view.hand
        self.rows = view.terms.setup.rows[view.contract or ""]
        self.steps = steps_from(self.rank, self.rows)
        self.waits = waiting(view.hand, self.rows, self.rank)
        self.near = [card for card in near_the_start(self.rank, self.rows) if card in view.hand]
        self.held = [card for card in view.hand if card.rank == self.rank]
        self.furthest = sorted(view.hand, key=self.steps.__getitem__, reverse=True)[:2]
        self.free = [card for row in self.rows for card in row if self._is_free(card, row)]
        # For each close card with none of the hand's beyond it, how many others it holds up.
        self.gates = {card: count for card in self.near if (count := self._held_up(card))}

    def _held_up(self, card: Card) -> int:
        row = self.rows[SUITS.index(card.suit)]
        place, middle = row.index(card), [each.rank for each in row].index(self.rank)
        behind = [
            *(row[:place] if place <= middle else ()),
            *(row[place + 1 :] if place >= middle else ()),
        ]
        return 0 if any(each in self.hand for each in behind) else len(behind)

    def _is_free(self, card: Card, row: Sequence[Card]) -> bool:
        """Whether the hand holds it, and every card between it and the start."""
        first, last = sorted((row.index(card), [each.rank for each in row].index(self.rank)))
        return all(each in self.hand for each in row[first : last + 1])


def _worse(starts: Sequence[Start], start: Start, merit: Callable[[Start], float]) -> list[str]:
    return [each.move for each in starts if merit(each) < merit(start)]


def _outermost_first(ends: Sequence[Sequence[Card]]) -> list[Card]:
    return [card for _, card in sorted(pair for end in ends for pair in enumerate(end))]


def fewest_waits(starts: Sequence[Start], start: Start) -> Habits:
    if start.waits == min(each.waits for each in starts):
        more, rank = _worse(starts, start, lambda each: -each.waits), start.rank
        if near := start.near[: _MOST_NAMED - 1]:
            yield habit(None, start.move, more, "idea.near_cards", rank=rank, cards=near)
        else:
            yield habit(None, start.move, more, "idea.near_rank", rank=rank)


def own_run(starts: Sequence[Start], start: Start) -> Habits:
    if len(start.free) > max(len(start.held), 2):
        fewer = _worse(starts, start, lambda each: len(each.free))
        cards = start.free[: _MOST_NAMED + 2]
        yield habit(None, start.move, fewer, "idea.own_run", rank=start.rank, cards=cards)


def hold_up(starts: Sequence[Start], start: Start) -> Habits:
    cards = sorted(start.gates, key=start.gates.__getitem__, reverse=True)[: _MOST_NAMED - 1]
    if (count := sum(start.gates[card] for card in cards)) >= len(start.hand) / 2:
        fewer = _worse(starts, start, lambda each: sum(each.gates.values()))
        said = {"rank": start.rank, "cards": cards, "count": count}
        yield habit(None, start.move, fewer, "idea.hold_up", **said)


def heavy_end(starts: Sequence[Start], start: Start) -> Habits:
    """Starts towards the end of the rows at which the hand has more cards."""
    ends = [_outermost_first([end_of(row[::way]) for row in start.rows]) for way in (1, -1)]
    light, heavy = sorted(ends, key=lambda end: sum(card in start.hand for card in end))
    own = [card for card in heavy if card in start.hand]
    lean = fmean(start.steps[c] for c in light) - fmean(start.steps[c] for c in heavy)
    if lean > _OFF_CENTRE and len(own) > sum(card in start.hand for card in light):
        cards = own[: _MOST_NAMED - 1]
        further = _worse(starts, start, lambda each: -sum(each.steps[card] for card in cards))
        yield habit(None, start.move, further, "idea.heavy_end", rank=start.rank, cards=cards)


def near_start(starts: Sequence[Start], start: Start) -> Habits:
    usual = len(near_the_start(start.rank, start.rows)) * len(start.hand) / len(start.steps)
    if len(start.near) > max(usual, 2):
        fewer = _worse(starts, start, lambda each: len(each.near))
        said = {"rank": start.rank, "count": len(start.near), "cards": examples(start.near)}
        yield habit(None, start.move, fewer, "idea.near_start", **said)


def held_rank(starts: Sequence[Start], start: Start) -> Habits:
    fewer = _worse(starts, start, lambda each: len(each.held))
    yield habit(None, start.move, fewer, "idea.held_rank", rank=start.rank, cards=start.held)


def short_way(starts: Sequence[Start], start: Start) -> Habits:
    steps = start.steps[start.furthest[0]]
    further = _worse(starts, start, lambda each: -each.steps[each.furthest[0]])
    if steps <= min(each.steps[each.furthest[0]] for each in starts) + 1 and steps > 1:
        said = {"rank": start.rank, "card": start.furthest[0], "count": steps}
        yield habit(None, start.move, further, "idea.short_way", **said)


def few_waits(starts: Sequence[Start], start: Start) -> Habits:
    more = _worse(starts, start, lambda each: -each.waits)
    most = max(each.waits for each in starts)
    said = {"rank": start.rank, "cards": start.furthest, "count": start.waits, "most": most}
    yield habit(None, start.move, more, "idea.few_waits", **said)


def long_wait(starts: Sequence[Start], start: Start) -> Habits:
    if start.steps[start.furthest[-1]]:
        fewer = _worse(starts, start, lambda each: each.waits)
        said = {"rank": start.rank, "cards": start.furthest}
        yield habit(None, start.move, fewer, "idea.long_wait", **said)


_IN_A_RACE = (
    fewest_waits,
    own_run,
    hold_up,
    heavy_end,
    near_start,
    held_rank,
    short_way,
    few_waits,
)


def for_ranks(view: View) -> Habits:
    contract = view.terms.contract
    assert isinstance(contract, LayoutContract)
    places = view.terms.setup.places(contract)
    is_race = view.rules.sign * (places[0] - places[-1]) > 0
    starts = [Start(view, move) for move in view.legal_moves]
    for find in _IN_A_RACE if is_race else (long_wait, held_rank):
        for start in starts:
            yield from find(starts, start)


def for_trumps(view: View) -> Habits:
    held = {m: [c for c in view.hand if c.suit == value_of(m)] for m in view.legal_moves}
    wants_tricks = view.rules.sign * view.terms.setup.total(view.contract or "") > 0
    for find in (long_trumps, strong_trumps, side_winners) if wants_tricks else (weak_trumps,):
        for move in held:
            yield from find(view, held, move)


def long_trumps(view: View, held: Suits, move: str) -> Habits:
    cards, suit = held[move], value_of(move)
    shorter = [each for each in held if len(held[each]) < len(cards)]
    if len(shorter) == len(held) - 1 and len(cards) > 1:
        yield _headed(move, shorter, "idea.longest_trumps", cards)
    elif len(cards) == max(map(len, held.values())):
        yield habit(None, move, shorter, "idea.long_trumps", suit=suit, cards=cards)


def strong_trumps(view: View, held: Suits, move: str) -> Habits:
    heights = {each: sum(card.height for card in cards) for each, cards in held.items()}
    if len(held[move]) > 1:
        weaker = [each for each in held if heights[each] < heights[move]]
        yield _headed(move, weaker, "idea.strong_trumps", held[move])


def _headed(move: str, against: Sequence[str], code: str, cards: Sequence[Card]) -> Habit:
    highest = list(cards[::-1][:2])
    return habit(None, move, against, code, suit=value_of(move), count=len(cards), cards=highest)


def side_winners(view: View, held: Suits, move: str) -> Habits:
    tops = {card.suit: card for card in sorted(view.terms.setup.deck, key=lambda c: c.height)}
    sides = [each for each in held if each != move and tops.get(value_of(each)) in held[each]]
    if len(held[move]) >= max(map(len, held.values())) - 1:
        winners = [held[each][-1] for each in sides]
        yield habit(None, move, sides, "idea.side_winners", suit=value_of(move), cards=winners)


def weak_trumps(view: View, held: Suits, move: str) -> Habits:
    cards, suit = held[move], value_of(move)
    if len(cards) == min(map(len, held.values())):
        longer = [each for each in held if len(held[each]) > len(cards)]
        yield habit(None, move, longer, "idea.short_trumps", suit=suit)
    if cards:
        higher = [each for each in held if held[each] and held[each][-1].height > cards[-1].height]
        yield habit(None, move, higher, "idea.low_trumps", suit=suit, card=cards[-1])
