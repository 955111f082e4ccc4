"""How the use cases are set up."""

from __future__ import annotations

from typing import NamedTuple

from barbu.features.tables.model.state import Timeouts


class Settings(NamedTuple):
    timeouts: Timeouts = Timeouts()
    other_process_seconds: float = 1  # for the process that made the last move to play the bots too
    # docs/host/limits.md explains these.
    tables_in_memory: int = 2000
    table_megabytes: int = 1000
    review_queue: int = 20
    unfinished_tables: int = 100_000
