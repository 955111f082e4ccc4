"""Whom to double, seat by seat, and one sentence for the whole move."""

from __future__ import annotations

import math
from collections.abc import Sequence

from barbu.coach.evidence import Gap
from barbu.coach.findings import TOLD_APART, Findings
from barbu.coach.verdicts import Explanation
from barbu.engine.moves import double_move, doubled_seats
from barbu.locales import Message, message


class _Seats:
    """What doubling each seat would bring. A double is worth the same whatever others are made."""

    def __init__(self, found: Findings) -> None:
        view, self.own = found.view, found.trials.seat
        raw = found.evidence(*view.legal_moves[:1]).of(view.legal_moves[0], "raw")
        self.scores = [float(each) for each in raw.mean(axis=0)]
        # The first legal move doubles only whom it must, and the last everybody that it may.
        self.forced, self.possible = (doubled_seats(view.legal_moves[end]) for end in (0, -1))
        leads = {
            seat: view.rules.sign * (raw[:, self.own] - raw[:, seat]) for seat in self.possible
        }
        self.leads = {
            seat: Gap(float(each.mean()), float(each.std()) / math.sqrt(len(each)))
            for seat, each in leads.items()
        }
        owes = view.declarer in self.possible and view.terms.standing.owed[self.own][view.declarer]
        self.creditor = view.declarer if owes else None
        self.cost_of_waiting = found.trials.cost_of_waiting
        # A toss-up is left alone, unless it pays off a double that is owed.
        self.ahead = [seat for seat, lead in self.leads.items() if lead.at_least(TOLD_APART) > 0]
        self.pays = self.creditor is not None and (
            self.creditor in self.forced
            or self.leads[self.creditor].mean + self.cost_of_waiting > 0
        )
        self.chosen = [
            seat
            for seat in self.possible
            if seat in self.ahead or (self.pays and seat == self.creditor)
        ]


def for_doubles(found: Findings, names: Sequence[str]) -> Explanation:
    seats = _Seats(found)
    best = double_move(seats.chosen)
    # The figures are those of the seat that the move played got wrong, or that matters most.
    about = list(seats.chosen or seats.possible)
    if found.played and found.cost(best, found.played):
        played = doubled_seats(found.played)
        wrong = [seat for seat in seats.possible if (seat in played) != (seat in seats.chosen)]
        about = [max(wrong, key=lambda seat: abs(seats.leads[seat].mean))]
    elif seats.creditor in seats.chosen and seats.creditor not in seats.ahead:
        about = [found.view.declarer]
    rival = max(about, key=lambda seat: seats.leads[seat].mean)
    return Explanation(best, _idea(seats, names), _reason(seats, rival, names[rival]))


def _idea(seats: _Seats, names: Sequence[str]) -> Message:
    creditor = seats.creditor
    if creditor is None:
        return _on_merit(seats, names)
    name, is_due = names[creditor], creditor in seats.forced
    if not seats.pays:
        return message("idea.owed_waits", advice=_on_merit(seats, names).to_data(), name=name)
    if creditor in seats.ahead and not is_due:
        return message("idea.owed_paid", advice=_on_merit(seats, names).to_data(), name=name)
    if others := [names[seat] for seat in seats.ahead if seat != creditor]:
        code = "idea.ahead_and_due" if is_due else "idea.ahead_and_owed"
        return message(code, names=others, name=name)
    return message("idea.due" if is_due else "idea.owed", names=[name])


def _on_merit(seats: _Seats, names: Sequence[str]) -> Message:
    if seats.ahead:
        code = "idea.ahead" if len(seats.ahead) == len(seats.possible) else "idea.ahead_only"
        return message(code, names=[names[seat] for seat in seats.ahead])
    is_behind = all(lead.mean <= 0 for lead in seats.leads.values())
    code = "idea.not_ahead" if is_behind else "idea.even"
    return message(code, names=[names[seat] for seat in seats.possible])


def _reason(seats: _Seats, rival: int, name: str) -> Message:
    lead = seats.leads[rival].mean
    if rival == seats.creditor and rival not in seats.forced and lead < 0 < seats.cost_of_waiting:
        now, later = round(-lead, 1), round(seats.cost_of_waiting, 1)
        return message("reason.now_or_later", name=name, now=now, later=later)
    if rival in seats.ahead:
        code = "reason.ahead"
    elif rival in seats.chosen:
        code = "reason.owed"
    else:
        code = "reason.not_ahead" if lead <= 0 else "reason.barely_ahead"
    own, theirs = (round(seats.scores[seat], 1) for seat in (seats.own, rival))
    return message(code, name=name, own=own, theirs=theirs)
