"""How the use cases are set up."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass, field, fields, replace
from typing import NamedTuple

from barbu.errors import SetupError
from barbu.rules.fields import Field
from barbu.service.ports import Clock, Shuffler


@dataclass(frozen=True, slots=True)
class Limits:
    """What one server allows. docs/host/limits.md explains each."""

    # For one address.
    requests_per_second: int = 100
    requests_at_once: int = 300
    new_games_per_hour: int = 120
    wrong_codes_per_hour: int = 30
    reports_per_hour: int = 20
    sockets_per_address: int = 150
    megabytes_per_day: int = 20
    # For one player.
    megabytes_per_player: int = 500
    own_computer_factor: int = 20  # multiplies all those, for the computer that runs the server
    # For one table.
    messages_per_minute: int = 20
    sockets_per_seat: int = 8
    watchers: int = 50
    # For one process.
    sockets: int = 15_000
    tables_in_memory: int = 5000
    table_megabytes: int = 1000  # that those may hold together, by an estimate
    bot_threads: int = 0  # one fewer than there are cores
    bot_queue: int = 100
    review_queue: int = 20
    # For the database.
    unfinished_tables: int = 100_000

    def with_changes(self, changes: Iterable[str]) -> Limits:
        """Applies changes that are written `name=number`."""
        limits = self
        for change in changes:
            name, _, number = change.partition("=")
            name = Field(name.replace("-", "_"), "--limit", SetupError).choice(
                field.name for field in fields(self)
            )
            limits = replace(limits, **{name: Field(number, name, SetupError).integer(1, 10**9)})
        return limits


class Timeouts(NamedTuple):
    """How long a table waits for things, in seconds."""

    gone: float = 5  # without a connection, before a bot may hold somebody's seat
    host: float = 60  # without a connection, before another player becomes host
    new_deal: float = 15  # added to a timed turn, for reading the last deal's result
    shown_move: float = 1  # added to a timed turn, for each bot move or trick yet to be shown
    take_back: float = 30  # that play holds for the answers


@dataclass(frozen=True, slots=True)
class Settings:
    limits: Limits = field(default_factory=Limits)
    timeouts: Timeouts = field(default_factory=Timeouts)
    other_process_seconds: float = 1  # for the process that made the last move to play the bots too
    address: str | None = None  # the public one, which its owner gave
    push_services: tuple[str, ...] = ()  # the origins that notices may be sent to
    clock: Clock = field(default_factory=Clock)
    shuffler: Shuffler = field(default_factory=Shuffler)
