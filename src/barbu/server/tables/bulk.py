"""How much memory and work a table takes. House rules can multiply both many times over."""

from __future__ import annotations

from contextlib import suppress
from typing import NamedTuple

from barbu.errors import RulesError
from barbu.rules.model import Rules
from barbu.rules.setup import set_up
from barbu.rules.writer import rules_to_data
from barbu.server.replies import to_json
from barbu.server.tables.log import Step

# Estimates, on the high side.
_TABLE_BYTES = 150_000
_BYTES_PER_RULES_BYTE = 20
_MOVE_BYTES = 250
_ITEM_BYTES = 100  # in a state, for each thing that scores

_LIGHT_RULES_BYTES = 16_000
_LIGHT_ITEMS = 100
_LIGHT_RESULTS_BYTES = 500_000


class Bulk(NamedTuple):
    fixed_bytes: int
    has_heavy_rules: bool

    @classmethod
    def of(cls, rules: Rules, states_kept: int) -> Bulk:
        size, items = len(to_json(rules_to_data(rules))), 0
        with suppress(RulesError):
            values = set_up(rules, rules.default_players).values.values()
            items = max((len(each.items) for each in values), default=0)
        return cls(
            _TABLE_BYTES + size * _BYTES_PER_RULES_BYTE + states_kept * items * _ITEM_BYTES,
            size > _LIGHT_RULES_BYTES or items > _LIGHT_ITEMS,
        )

    def bytes_at(self, step: Step | None) -> int:
        return self.fixed_bytes + (step.seq * _MOVE_BYTES + _results_bytes(step) if step else 0)

    def is_heavy_at(self, step: Step | None) -> bool:
        return self.has_heavy_rules or bool(step and _results_bytes(step) > _LIGHT_RESULTS_BYTES)


def _results_bytes(step: Step) -> int:
    return sum(map(len, step.results))
