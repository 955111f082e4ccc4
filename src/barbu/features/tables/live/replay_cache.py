"""What a table in memory keeps from replaying its log, and how much memory and work it takes."""

from __future__ import annotations

import json
from collections.abc import Sequence
from contextlib import suppress
from itertools import accumulate
from typing import NamedTuple, cast

from barbu.engine.deal import Deal
from barbu.errors import RulesError
from barbu.features.tables.live.deal_view import deal_result
from barbu.features.tables.model.events import Event, Moved, Started
from barbu.features.tables.model.state import Position, Table
from barbu.features.tables.protocol import DealResult
from barbu.rules.model import Rules
from barbu.rules.setup import set_up
from barbu.rules.writer import rules_to_data
from barbu.service.ports import Preencode

RECENT = 48  # positions that are kept of one change, such as a claim
_LATEST = 8  # and that are kept beyond the next change

# Estimates, on the high side. House rules can multiply memory and work many times over.
_TABLE_BYTES = 40_000  # without its sockets, which have a limit of their own
_BYTES_PER_RULES_BYTE = 20
_MOVE_BYTES = 200
_ITEM_BYTES = 100  # in a state or a result, for each thing that scores

_RESULTS_BYTES_PER_REQUEST = 100_000
_LIGHT_RULES_BYTES = 16_000
_LIGHT_ITEMS = 100
_LIGHT_RESULTS_BYTES = 500_000


class Replayed(NamedTuple):
    """The outcome of applying some events to a table."""

    table: Table
    positions: Sequence[Position]  # those worth keeping: the latest, and those that end a deal
    results: Sequence[DealResult]
    results_bytes: int


def replay(
    table: Table, events: Sequence[Event], preencode: Preencode, copied: Sequence[Deal] = ()
) -> Replayed:
    """If the events are a `log_of` deals, giving those as `copied` spares playing them again."""
    positions, done = [], 0
    for deal, last in zip(copied, accumulate(len(each.history) for each in copied), strict=True):
        if len(events) - last <= RECENT:
            break
        table = table if done else table.with_event(events[0])
        table, done = table.with_copied(deal, cast(Moved, events[last])), last + 1
        positions.append(table.require_started())
    latest = max(len(events) - RECENT, done)
    if latest > done:
        passed = list(table.deal_ends(events[done:latest]))
        table = passed[-1]
        positions += [each.position for each in passed if each.position and each.position.ended]
    for event in events[latest:]:
        before, table = table.position, table.with_event(event)
        if table.position and table.position is not before:
            positions.append(table.position)
    results = [deal_result(each.ended) for each in positions if each.ended]
    size = sum(len(own) + 1 for result in results for own in result["taken"]) * _ITEM_BYTES
    return Replayed(table, positions, list(map(preencode, results)), size)


class ReplayCache:
    """Keeps a table's latest positions, and each finished deal's last position and result.

    Making one takes time that grows with the rules, so do that off the event loop.
    """

    def __init__(self, rules: Rules) -> None:
        self.results: list[DealResult] = []
        self._recent: list[Position] = []
        self._deal_ends: list[Position] = []
        self._results_bytes = 0
        size, items = len(json.dumps(rules_to_data(rules))), 0
        with suppress(RulesError):
            values = set_up(rules, rules.default_players).values.values()
            items = max((len(each.items) for each in values), default=0)
        self._rules_bytes = size * _BYTES_PER_RULES_BYTE + _LATEST * items * _ITEM_BYTES
        self._has_heavy_rules = size > _LIGHT_RULES_BYTES or items > _LIGHT_ITEMS

    @property
    def bytes_in_memory(self) -> int:
        moves = self._recent[-1].seq if self._recent else 0
        return _TABLE_BYTES + self._rules_bytes + moves * _MOVE_BYTES + self._results_bytes

    @property
    def state_cost(self) -> int:
        """How many requests a whole state is charged as, beyond the one that asks for it."""
        return self._results_bytes // _RESULTS_BYTES_PER_REQUEST

    @property
    def is_heavy(self) -> bool:
        """Says whether a move or a state costs more than leaving the event loop for it."""
        return self._has_heavy_rules or self._results_bytes > _LIGHT_RESULTS_BYTES

    def add(self, replayed: Replayed) -> None:
        most = min(max(len(replayed.positions), _LATEST), RECENT)
        self._recent = [*self._recent, *replayed.positions][-most:]
        self._deal_ends += (position for position in replayed.positions if position.ended)
        self.results += replayed.results
        self._results_bytes += replayed.results_bytes

    def recent_after(self, seq: int) -> list[Position] | None:
        """Gives the positions after that `seq`, or None if some would have to be replayed."""
        recent = self._recent
        if recent and recent[0].seq > seq + 1 and not isinstance(recent[0].event, Started):
            return None
        return [each for each in recent if each.seq > seq]

    def end_of_deals(self, count: int) -> int:
        """Gives the `seq` of the move that ended the first `count` deals."""
        ends = self._deal_ends[:count]
        return ends[-1].seq if ends else 0

    def deal_end_before(self, seq: int) -> Position | None:
        """Finds the latest position from which a replay up to `seq` can begin."""
        return next((each for each in reversed(self._deal_ends) if each.seq <= seq), None)
