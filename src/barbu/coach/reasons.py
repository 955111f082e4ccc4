"""Why one option beats another, in one line: whatever differed most between their rollouts."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np

from barbu.bots.search.prospects import declarers_gains
from barbu.coach.evidence import Evidence
from barbu.coach.trials import Trials
from barbu.coach.words import move_in_words
from barbu.engine.moves import doubled_seats, value_of
from barbu.engine.tricks import TrickPlay
from barbu.engine.view import View
from barbu.kernel.structs import SLOT_OF, Array
from barbu.locales import Message, message
from barbu.rules.cards import CARDS, SUITS
from barbu.rules.model import LayoutContract
from barbu.rules.points import Item, key_kind, trick_number

_MUCH_LIKELIER = 0.25
_EXPLAINS = 0.4  # the share of a difference that a cause must account for, to be given


class _Both(NamedTuple):
    """A figure after the best move, and after the other."""

    best: float
    other: float

    def percents(self) -> dict[str, int]:
        return {"chance": round(100 * self.best), "against": round(100 * self.other)}


def reason_for(
    trials: Trials,
    evidence: Evidence,
    best: str,
    other: str,
    names: Sequence[str],
    named: str | None,
) -> Message:
    """`named` is the card that was played, where `other` was tried for it as its equal."""
    view = trials.view
    found: Message | None
    if view.phase.name == "contract":
        found = _for_contract(trials, evidence, best, other)
    elif view.phase.name == "doubling":
        found = _for_doubles(trials, evidence, best, other, names)
    elif isinstance(view.terms.contract, LayoutContract):
        found = _for_layout(view, evidence, best, other)
    else:
        found = _for_tricks(view, evidence, best, other)
    found = found or message("reason.points", gain=_tidy(evidence.gap(best, other).mean))
    moves = {"best": best, "other": named or other}
    words = {role: move_in_words(view, move, names).to_data() for role, move in moves.items()}
    return message(found.code, **found.params, **words)


def _for_tricks(view: View, evidence: Evidence, best: str, other: str) -> Message | None:
    values, sign = view.terms.setup.values[view.contract or ""], view.rules.sign
    takings = evidence.of(best, "takings"), evidence.of(other, "takings")
    # A salad's parts name the same cards and tricks again and again.
    alike = {item.cards or item.tricks: item for item in values.items}
    counts = {key: _Both(*(_mean_count(one, t) for t in takings)) for key, one in alike.items()}

    def gain(item: Item) -> float:
        count = counts[item.cards or item.tricks]
        return sign * item.points * (count.best - count.other)

    item = max(values.items, key=gain)
    count = counts[item.cards or item.tricks]
    raws = _Both(*(evidence.of(move, "raw")[:, view.seat].mean() for move in (best, other)))
    lead = evidence.gap(best, other).mean
    if sign * (raws.best - raws.other) < _EXPLAINS * lead and view.terms.doubles:
        return message("reason.doubles_decide", gain=_tidy(lead))
    if gain(item) <= 0:
        return None
    if isinstance(view.phase, TrickPlay):
        this_trick = len(view.phase.done)
        wins = _Both(*(float((each["tricks"] >> this_trick & 1).mean()) for each in takings))
        if found := _for_this_trick(view, view.phase, best, other, wins, item, lead):
            return found
        is_cheap_now = wins.best - wins.other > _MUCH_LIKELIER and sign * item.points < 0
        if is_cheap_now:
            return message("reason.take_it_now", later=_taken_in_words(item, count).to_data())
    return _taken_in_words(item, count, with_moves=True)


def _for_this_trick(
    view: View, play: TrickPlay, best: str, other: str, wins: _Both, item: Item, lead: float
) -> Message | None:
    """`item` is what made the most difference over the whole deal."""
    values, sign = view.terms.setup.values[view.contract or ""], view.rules.sign
    is_penalty = sign * item.points < 0

    def on_the_table(card: str) -> int:
        cards = (*play.cards, CARDS[card])
        return values.tricks[len(play.done)] + sum(values.cards.get(each, 0) for each in cards)

    if not is_penalty:
        if wins.best - wins.other > _MUCH_LIKELIER and sign * on_the_table(best) > 0:
            return message("reason.wins_prize", **wins.percents())
        return None
    if wins.other == 1 and wins.best == 0 and sign * on_the_table(other) < 0:
        if abs(on_the_table(other)) < _EXPLAINS * lead:
            return None  # the harm is in what follows
        return message("reason.would_take", points=on_the_table(other))
    if wins.best == 0 and best in item.cards and other not in item.cards:
        return message("reason.sheds", points=values.cards.get(CARDS[best], 0))
    if wins.other - wins.best <= _MUCH_LIKELIER:
        return None
    seen = {*view.hand, *(move for _, move in view.history)}
    still_out = [card for card in item.cards if card not in seen]
    if len(still_out) == 1:
        return message("reason.still_out", card=still_out[0], **wins.percents())
    return message("reason.likely_to_win", **wins.percents())


def _taken_in_words(item: Item, count: _Both, *, with_moves: bool = False) -> Message:
    kind = key_kind(item.key)
    key = trick_number(item.key) if kind == "nth_trick" else item.key
    if item.available == 1:
        code = "reason.takes_it" if with_moves else "reason.later_it"
        return message(code, thing=message(f"thing.{kind}", key=key).to_data(), **count.percents())
    digits = 1 if abs(count.best - count.other) >= 0.1 else 2
    things = message(f"taken.{kind}", key=key, count=round(count.best, digits)).to_data()
    code = "reason.takes_some" if with_moves else "reason.later_some"
    return message(code, things=things, against=round(count.other, digits))


def _mean_count(item: Item, takings: Array) -> float:
    cards = [takings["cards"] >> SLOT_OF[card] & 1 for card in item.cards]
    tricks = [takings["tricks"] >> index & 1 for index in item.tricks]
    return float(np.sum([*cards, *tricks]) / len(takings))


def _for_layout(view: View, evidence: Evidence, best: str, other: str) -> Message | None:
    contract, setup = view.terms.contract, view.terms.setup
    assert isinstance(contract, LayoutContract)
    worths = setup.places(contract)
    places = [evidence.of(move, "takings")["place"] for move in (best, other)]
    chances = {
        n: _Both(*(float(((each > 0) & (each <= n)).mean()) for each in places))
        for n in range(1, len(worths))
    }
    gains = {
        n: view.rules.sign * (worths[n - 1] - worths[n]) * (chance.best - chance.other)
        for n, chance in chances.items()
    }
    place = max(gains, key=gains.__getitem__)
    if gains[place] <= 0:
        return None
    finish: dict[str, Any] = message(
        "reason.first" if place == 1 else "reason.among", count=place
    ).to_data()
    if best in CARDS and chances[place].best > chances[place].other:
        beyond = _own_cards_beyond(view, best)
        if beyond and not _own_cards_beyond(view, other):
            figures = chances[place].percents()
            return message("reason.opens_way", card=beyond[-1], finish=finish, **figures)
    return message("reason.finishes", finish=finish, **chances[place].percents())


def _own_cards_beyond(view: View, move: str) -> list[str]:
    """Those that cannot be laid before this one, the furthest last."""
    if move not in CARDS:
        return []
    card = CARDS[move]
    row = view.terms.setup.rows[view.contract or ""][SUITS.index(card.suit)]
    start, place = [each.rank for each in row].index(view.terms.start_rank or ""), row.index(card)
    sides = [
        *(row[place + 1 :] if place >= start else ()),
        *(row[:place] if place <= start else ()),
    ]
    own = [each for each in sides if each in view.hand]
    return sorted(own, key=lambda each: abs(row.index(each) - place))


def _for_contract(trials: Trials, evidence: Evidence, best: str, other: str) -> Message:
    view, setup = trials.view, trials.view.terms.setup

    def usual(move: str) -> float:
        gain = declarers_gains(setup)[value_of(move)].mean()
        return float(setup.total(value_of(move)) / view.player_count + view.rules.sign * gain)

    def above_usual(move: str) -> float:
        return view.rules.sign * (trials.expected_points(move) - usual(move))

    if above_usual(best) < above_usual(other):
        return message("reason.keep_it")
    figures = {"points": round(trials.expected_points(best)), "usual": round(usual(best))}
    return message("reason.suits_hand" if above_usual(best) > 0 else "reason.least_bad", **figures)


def _for_doubles(
    trials: Trials, evidence: Evidence, best: str, other: str, names: Sequence[str]
) -> Message:
    raw, sign = evidence.of(best, "raw").mean(axis=0), trials.view.rules.sign
    chosen = set(doubled_seats(best))
    margins = {
        seat: sign * (raw[trials.seat] - raw[seat]) for seat in chosen ^ {*doubled_seats(other)}
    }
    # The double that does the most for the best option, by being made or by being left.
    seat = max(margins, key=lambda each: margins[each] if each in chosen else -margins[each])
    figures = {"name": names[seat], "own": _tidy(raw[trials.seat]), "theirs": _tidy(raw[seat])}
    if seat not in chosen:
        return message("reason.not_ahead", **figures)
    return message("reason.ahead" if margins[seat] > 0 else "reason.owed", **figures)


def _tidy(points: float) -> float:
    return round(float(points), 1) if abs(points) < 10 else round(float(points))
