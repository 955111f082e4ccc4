"""Which of the names on a pad is the player's. A pad does not say, so they are asked."""

from __future__ import annotations

from collections.abc import Sequence
from functools import cache

from barbu.engine.players import name_key
from barbu.features.progress.protocol import OwnNames
from barbu.locales import LANGUAGES, Translator
from barbu.rules.limits import PLAYER_COUNTS


@cache
def _blanks() -> frozenset[str]:
    """What the app calls people who gave no name. It is somebody else on each pad."""
    numbers, says = range(1, PLAYER_COUNTS[-1] + 1), map(Translator, LANGUAGES)
    given = (say("pad.player", number=n) for say in says for n in numbers)
    return frozenset(["", *map(name_key, given)])


class Known:
    """What the player has said of names. Nothing is guessed, since two people may share one."""

    def __init__(self, names: OwnNames) -> None:
        self._others = set(map(name_key, names["others"]))
        self._own = set(map(name_key, names["own"])) - self._others

    def seat_among(self, players: Sequence[str]) -> int | None:
        """Gives the player's seat, if exactly one name is theirs."""
        own = [seat for seat in named_seats(players) if name_key(players[seat]) in self._own]
        return own[0] if len(own) == 1 else None

    def is_absent_from(self, players: Sequence[str]) -> bool:
        return all(name_key(players[seat]) in self._others for seat in named_seats(players))


def named_seats(players: Sequence[str]) -> list[int]:
    return [seat for seat, name in enumerate(players) if name_key(name) not in _blanks()]
