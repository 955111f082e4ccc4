"""A position that a player has entered, replayed as far as it is possible."""

from __future__ import annotations

from typing import NamedTuple

from barbu.engine.deal import Deal
from barbu.engine.partial.deal import PartialDeal
from barbu.engine.partial.reading import (
    contract_named_by,
    read_known,
    read_terms,
    replay,
    require_whole_hand,
)
from barbu.engine.terms import Hands
from barbu.errors import BarbuError
from barbu.features.analysis.protocol import GivenPosition
from barbu.refusals import RequestError
from barbu.rules.fields import Field
from barbu.rules.loading import PRESET_IDS, preset
from barbu.rules.setup import Setup
from barbu.rules.writer import rules_to_data


class Line(NamedTuple):
    """The deal before each possible move and after the last, and why the next is not possible."""

    steps: list[PartialDeal]
    fault: BarbuError | None
    seat: int
    at: int
    has_other_hands: bool

    @property
    def now(self) -> PartialDeal:
        return self.steps[self.at]

    @property
    def next_move(self) -> str | None:
        history = self.steps[-1].history
        return history[self.at][1] if self.at < len(history) else None

    def shown(self) -> Hands:
        """The cards that each seat holds now, as far as they were given or the line shows all."""
        holders = self.steps[-1].holders
        if not self.has_other_hands and any(len(seats) > 1 for seats in holders.values()):
            return ()
        seats, unplayed = range(self.now.terms.setup.player_count), self.now.unplayed
        return tuple(tuple(c for c in unplayed if holders[c] == {seat}) for seat in seats)


def read_line(setup: Setup, given: GivenPosition) -> Line:
    seat = Field(given["seat"], "seat", RequestError).integer(0, setup.player_count - 1)
    named = contract_named_by([move.lower() for move in given["moves"][:1]])
    left, owed, totals = given.get("left"), given.get("owed"), given.get("totals")
    terms = read_terms(setup, given["declarer"], named, left, owed, totals, given.get("deal"))
    known = read_known(setup, dict(enumerate(given["hands"])))
    require_whole_hand(PartialDeal.begin(terms, known), seat, known[seat])
    steps, fault = [], None
    try:
        for step in replay(terms, known, given["moves"]):
            steps.append(step)
    except BarbuError as error:
        fault = error
    has_other_hands = any(cards for other, cards in enumerate(known) if other != seat)
    return Line(steps, fault, seat, min(given["at"], len(steps) - 1), has_other_hands)


def as_given(deal: Deal, seat: int) -> GivenPosition:
    """Writes a deal of a game as the analysis table takes it, with every hand."""
    rules, standing = deal.rules.for_players(None), deal.terms.standing
    moves = [str(move) for _, move in deal.history]
    if deal.contract and moves[:1] != [f"contract:{deal.contract}"]:
        moves.insert(0, f"contract:{deal.contract}")
    is_preset = rules.id in PRESET_IDS and preset(rules.id) == rules
    return {
        "rules": rules.id if is_preset else rules_to_data(rules),
        "players": len(deal.dealt),
        "seat": seat,
        "declarer": deal.declarer,
        "hands": [list(map(str, hand)) for hand in deal.dealt],
        "moves": moves,
        "at": len(moves) - len(deal.history),
        "left": list(standing.unused[deal.declarer]),
        "owed": [row[deal.declarer] for row in standing.owed],
        "totals": list(standing.totals),
        "deal": standing.deal_index + 1,
    }
