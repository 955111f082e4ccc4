"""Stored data that cannot be read harms only the game that it belongs to."""

from __future__ import annotations

import logging
from collections.abc import Iterator
from contextlib import contextmanager

from barbu.errors import BarbuError
from barbu.refusals import DamagedError, StorageError
from barbu.service.tokens import mark

logger = logging.getLogger("barbu.app")


@contextmanager
def decoding(kind: str, row_id: str) -> Iterator[None]:
    """Wraps the reading of stored data. Whatever fails is logged, and raised as `DamagedError`."""
    try:
        yield
    except (DamagedError, StorageError, MemoryError):
        raise
    except Exception as error:
        # Not the error's own words, which may quote a hand.
        cause = error.code if isinstance(error, BarbuError) else type(error).__name__
        logger.warning("Damaged: %s %s (%s)", kind, mark(row_id), cause)
        raise DamagedError("storage.damaged_game") from None


def require(is_sound: object) -> None:
    """Fails the surrounding `decoding` unless the condition is true."""
    if not is_sound:
        raise ValueError
