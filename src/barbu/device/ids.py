"""The page tells by an id where a game is. No server's id holds an l or an o."""

from __future__ import annotations

from barbu.features.players.imports import ON_DEVICE
from barbu.service import tokens
from barbu.service.ports import Shuffler

ID_LENGTH = len(ON_DEVICE) + tokens.ID_LENGTH


class DeviceShuffler(Shuffler):
    def new_id(self) -> str:
        return ON_DEVICE + super().new_id()


def is_on_device(game: str) -> bool:
    return tokens.could_be_id(game) and game.startswith(ON_DEVICE) and len(game) >= ID_LENGTH
