"""Estimates of what things take in a server's database, in bytes, known before they are stored."""

from __future__ import annotations

import json

from barbu.rules.setup import Setup
from barbu.rules.writer import rules_to_data

_GAME_BYTES = 3000  # its seats, its summary and some chat


def json_bytes(data: object) -> int:
    return len(json.dumps(data))


def record_bytes(content: bytes) -> int:
    """A game that is sent as a record, once it is stored and reviewed. It need not be read."""
    return _GAME_BYTES + 4 * len(content)


def blank_bytes(setup: Setup) -> int:
    return _GAME_BYTES + json_bytes(rules_to_data(setup.rules))
