"""Players' names."""

from __future__ import annotations

from collections.abc import Sequence

from barbu.errors import SetupError
from barbu.rules import limits
from barbu.rules.fields import Field
from barbu.rules.model import Rules
from barbu.rules.setup import Setup, set_up


def read_name(field: Field) -> str:
    return field.words(limits.PLAYER_NAME_LENGTH)


def require_distinct(names: Sequence[str]) -> None:
    folded = [name.casefold() for name in names]
    for name in names:
        if folded.count(name.casefold()) > 1:
            raise SetupError("entry.same_name", name=name)


def seat_players(
    rules: Rules, players: int | Sequence[str] | None
) -> tuple[Setup, tuple[str, ...]]:
    if players is None:
        players = rules.default_players
    if isinstance(players, int):
        return set_up(rules, players), tuple(f"Player {seat + 1}" for seat in range(players))
    names = Field(players, "players", SetupError).items()
    return set_up(rules, len(names)), tuple(map(read_name, names))
