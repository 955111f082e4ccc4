"""Adds the reviews of a game's deals up. It needs no kernel."""

import math
from collections.abc import Sequence
from statistics import fmean

from typing_extensions import TypedDict

from barbu.coach.principles import Principle
from barbu.coach.verdicts import DealReview, DecisionData
from barbu.engine.deal import Deal
from barbu.engine.moves import kind_of

_COSTLIEST = 3
_SURE = 3  # in standard errors
_WORTH_SAYING = 0.25  # in spreads of a contract's score: as much as one mistake


class Mistake(DecisionData):
    deal: int


class Place(TypedDict):
    deal: int
    index: int


class Leak(TypedDict):
    """What going against one principle cost over a game."""

    principle: Principle
    times: int
    cost: float
    decisions: list[Place]


class Summary(TypedDict):
    """One seat's game in figures. Its `result` is the sum of `cards`, `play` and `rest`."""

    seat: int
    decisions: int
    mistakes: int
    by_bot: int  # moves that a bot made for the player, which are not judged
    costliest: list[Mistake]
    lost_by_contract: dict[str, float]
    result: float
    cards: float
    play: float
    rest: float
    leaks: list[Leak]


def summarise(deals: Sequence[Deal], reviews: Sequence[DealReview | None], seat: int) -> Summary:
    """Sums up the deals that have a review. Gains are on the table's mean, and more is better."""
    done = [(n, deals[n], review) for n, review in enumerate(reviews) if review]
    decisions: list[Mistake] = [
        {"deal": n, **each} for n, _, review in done for each in review["decisions"]
    ]
    lost: dict[str, float] = {}
    result = cards = play = 0.0
    for _, deal, review in done:
        cost = sum(each["cost"] for each in review["decisions"])
        if deal.contract:
            lost[deal.contract] = round(lost.get(deal.contract, 0) + cost, 2)
        if review["par"] is not None:
            # Par is for the deal as it was called, so it has the cost of the calls in it already.
            calls = deal.terms.doubling_turns + sum(
                kind_of(move) in ("contract", "rank", "trumps") for _, move in deal.history
            )
            cards += review["par"] + sum(
                e["cost"] for e in review["decisions"] if e["index"] < calls
            )
            result += deal.rules.sign * (deal.scores[seat] - fmean(deal.scores))
            play -= cost
    mistakes = [each for each in decisions if each["is_mistake"]]
    return {
        "seat": seat,
        "decisions": len(decisions),
        "mistakes": len(mistakes),
        "by_bot": sum(deal.history[index][0] == seat for deal in deals for index in deal.by_bot),
        "costliest": sorted(mistakes, key=lambda each: -each["cost"])[:_COSTLIEST],
        "lost_by_contract": lost,
        "result": round(result, 2),
        "cards": round(cards, 2),
        "play": round(play, 2),
        "rest": round(result - cards - play, 2),
        "leaks": _leaks(decisions),
    }


def _leaks(decisions: Sequence[Mistake]) -> list[Leak]:
    """Finds the leaks, the costliest first. Negative slips count too, or noise would add up."""
    lapses: dict[Principle, list[Mistake]] = {}
    for each in decisions:
        if principle := each["lapse"]:
            lapses.setdefault(principle, []).append(each)
    leaks: list[Leak] = []
    for principle, own in lapses.items():
        cost = sum(each["slip"] for each in own)
        error = math.hypot(*(each["slip_error"] for each in own))
        least = _WORTH_SAYING * fmean(each["unit"] for each in own)
        if len(own) > 1 and cost > max(_SURE * error, least):
            places: list[Place] = [{"deal": e["deal"], "index": e["index"]} for e in own]
            leaks.append(
                {
                    "principle": principle,
                    "times": len(own),
                    "cost": round(cost, 2),
                    "decisions": places,
                }
            )
    return sorted(leaks, key=lambda leak: -leak["cost"])
