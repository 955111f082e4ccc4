"""Tells the log and the metrics of the refusals that a server's owner should know about."""

from __future__ import annotations

import logging
from collections import Counter

from barbu.errors import BarbuError
from barbu.refusals import StorageError, TooLargeError, TooOftenError, TooSlowError
from barbu.service.fairness import client

LIMITS_REACHED: Counter[str] = Counter()  # in this process, by the limit's name

_limits = logging.getLogger("barbu.limits")
_database = logging.getLogger("barbu.database")


def note_refusal(error: BarbuError) -> None:
    group, _, name = error.code.partition(".")
    if isinstance(error, StorageError):
        _database.error("A request was refused: %s", error)
    elif group == "limit" or isinstance(error, TooOftenError | TooLargeError | TooSlowError):
        LIMITS_REACHED[name] += 1
        who = client.get()
        address = (who and who.network) or "an unknown address"
        facts = {"limit": name, "address": who and who.network}
        _limits.warning("Limit reached: %s, by %s", name, address, extra=facts)
    else:
        _limits.debug("Refused: %s", error.code)
