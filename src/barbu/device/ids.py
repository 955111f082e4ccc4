"""The page tells by an id where a game is. No server's id holds an l or an o."""

from __future__ import annotations

from barbu.app import tokens
from barbu.app.ports import Shuffler

_PREFIX = "local"
ID_LENGTH = len(_PREFIX) + tokens.ID_LENGTH


class DeviceShuffler(Shuffler):
    def new_id(self) -> str:
        return _PREFIX + super().new_id()


def is_on_device(game: str) -> bool:
    return tokens.could_be_id(game) and game.startswith(_PREFIX) and len(game) >= ID_LENGTH
