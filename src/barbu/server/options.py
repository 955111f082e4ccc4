"""How a server is set up."""

from __future__ import annotations

from dataclasses import dataclass, field

from barbu.server.limits import Limits


@dataclass(frozen=True, slots=True)
class Patience:
    """In seconds."""

    round: float = 5  # between the lobby's rounds of its tables
    gone: float = 5  # without a connection, before a bot may hold somebody's seat
    host: float = 60  # without a connection, before another player becomes host
    idle: float = 60  # without a reader, before a table leaves memory
    other_process: float = 1  # for the process that made the last move to play the bots too
    new_deal: float = 15  # added to a timed turn, for reading the last deal's result
    shown_move: float = 1  # added to a timed turn, for each bot move that has yet to be shown


@dataclass(frozen=True, slots=True)
class Options:
    limits: Limits = field(default_factory=Limits)
    patience: Patience = field(default_factory=Patience)
    keep_days: float = 180  # for an unfinished table that nobody touches; 0 is for ever
    address: str | None = None  # by which other devices reach this server
