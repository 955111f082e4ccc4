"""Why one option beats another, in figures: what is proved, or else what differed most."""

from __future__ import annotations

from typing import NamedTuple

import numpy as np

from barbu.bots.position import Position
from barbu.coach.findings import Findings
from barbu.coach.words import tidy
from barbu.kernel.structs import SLOT_OF, Array
from barbu.locales import Message, message
from barbu.rules.cards import CARDS, Card
from barbu.rules.model import LayoutContract
from barbu.rules.points import MOST_OF_A_SUIT, Item, key_in_words

_MUCH_LIKELIER = 0.25
_EXPLAINS = 0.4  # the share of a difference that a cause must account for, to be given
_SHOWS = 0.015  # a smaller difference could be rounded away


class _Both(NamedTuple):
    """A figure after the best move, and after the other."""

    best: float
    other: float

    def percents(self) -> dict[str, int]:
        return {"chance": round(100 * self.best), "against": round(100 * self.other)}


def reason_for(found: Findings, best: str, other: str) -> Message:
    """Says why a card, a start rank or trumps is better than `other`, which is clearly worse."""
    view = found.view
    evidence, tried = found.evidence(best, other), found.trials.representative
    takings = [evidence.of(tried(move), "takings") for move in (best, other)]
    if isinstance(view.terms.contract, LayoutContract):
        sampled = _for_layout(found, takings)
    else:
        sampled = _for_tricks(found, takings, best, other)
    gain = message("reason.points", gain=tidy(found.cost(best, other)) or found.cost(best, other))
    reason = _proved(found, best, other) or sampled or gain
    return message(reason.code, **reason.params, **found.in_words(best=best, other=other))


def _proved(found: Findings, best: str, other: str) -> Message | None:
    points, against = found.sure_points(best), found.sure_points(other)
    if points is not None and against is not None:
        return (
            message("reason.both_sure", points=points, against=against)
            if points != against
            else None
        )
    bounds = [found.bounds[found.trials.representative(move)] for move in (best, other)]
    if points is not None and found.is_beaten(other) and bounds[0].covers(bounds[1]):
        return message("reason.sure_or_worse", points=points)
    if points is not None:
        return message("reason.best_sure", points=points, against=tidy(found.points(best, other)))
    if against is not None:
        return message("reason.other_sure", points=tidy(found.points(best, best)), against=against)
    return None


def _for_tricks(found: Findings, takings: list[Array], best: str, other: str) -> Message | None:
    view = found.view
    values, sign = view.terms.values, view.rules.sign
    # A salad's parts name the same cards and tricks again and again.
    alike = {item.cards or item.tricks: item for item in values.items}
    counts = {key: _Both(*(_mean_count(one, t) for t in takings)) for key, one in alike.items()}

    def gain(item: Item) -> float:
        count = counts[item.cards or item.tricks]
        return sign * item.points * (count.best - count.other)

    item = max(values.items, key=gain)
    count = counts[item.cards or item.tricks]
    if gain(item) <= 0 or abs(count.best - count.other) < _SHOWS:
        return None
    if view.phase.name == "tricks":
        at = Position(view)
        wins = _Both(*(float((each["tricks"] >> len(at.play.done) & 1).mean()) for each in takings))
        lead = found.gap(best, other).mean
        if reason := _for_this_trick(at, CARDS[best], CARDS[other], wins, item, lead):
            return reason
        if wins.best - wins.other > _MUCH_LIKELIER and sign * item.points < 0:
            return message("reason.take_it_now", later=_taken_in_words(item, count).to_data())
    return _taken_in_words(item, count, with_moves=True)


def _for_this_trick(
    at: Position, best: Card, other: Card, wins: _Both, item: Item, lead: float
) -> Message | None:
    """Finds a reason in this very trick. `item` is what made the most difference in the deal."""
    sign = at.view.rules.sign
    if sign * item.points > 0:
        if wins.best - wins.other > _MUCH_LIKELIER and at.on_table + at.penalty(best) < 0:
            return message("reason.wins_prize", **wins.percents())
        return None
    price = at.on_table + at.penalty(other)
    if at.must_win(other) and at.must_lose(best) and price > 0:
        is_whole = not at.to_play or not any(map(at.penalty, at.unseen))
        if price < _EXPLAINS * lead:
            return None  # the harm is in what follows
        if is_whole:
            return message("reason.would_take", points=-sign * price)
    if at.must_lose(best) and best in item.cards and at.penalty(best) > max(at.penalty(other), 0):
        return message("reason.sheds", points=at.values.cards[best])
    if wins.other - wins.best <= _MUCH_LIKELIER:
        return None
    still_out = [card for card in item.cards if card in at.unseen]
    if len(still_out) == 1 and at.to_play:
        return message("reason.still_out", card=still_out[0], **wins.percents())
    return message("reason.likely_to_win", **wins.percents())


def _taken_in_words(item: Item, count: _Both, *, with_moves: bool = False) -> Message:
    if item.available == 1:
        code = "reason.takes_it" if with_moves else "reason.later_it"
        return message(code, thing=key_in_words("thing", item.key).to_data(), **count.percents())
    digits = 1 if abs(count.best - count.other) >= 0.1 else 2
    things = key_in_words("taken", item.key, count=round(count.best, digits)).to_data()
    code = "reason.takes_some" if with_moves else "reason.later_some"
    return message(code, things=things, against=round(count.other, digits))


def _mean_count(item: Item, takings: Array) -> float:
    if item.key == MOST_OF_A_SUIT:
        return float(takings["has_most"].mean())
    cards = [takings["cards"] >> SLOT_OF[card] & 1 for card in item.cards]
    tricks = [takings["tricks"] >> index & 1 for index in item.tricks]
    return float(np.sum([*cards, *tricks]) / len(takings))


def _for_layout(found: Findings, takings: list[Array]) -> Message | None:
    view, contract = found.view, found.view.terms.contract
    assert isinstance(contract, LayoutContract)
    worths = view.terms.setup.places(contract)
    places = [each["place"] for each in takings]
    chances = {
        n: _Both(*(float(((each > 0) & (each <= n)).mean()) for each in places))
        for n in range(1, len(worths))
    }
    gains = {
        n: view.rules.sign * (worths[n - 1] - worths[n]) * (chance.best - chance.other)
        for n, chance in chances.items()
    }
    place = max(gains, key=gains.__getitem__)
    if gains[place] <= 0 or abs(chances[place].best - chances[place].other) < _SHOWS:
        return None
    finish = message("reason.first" if place == 1 else "reason.among", count=place).to_data()
    return message("reason.finishes", finish=finish, **chances[place].percents())
