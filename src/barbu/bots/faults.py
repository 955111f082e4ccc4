"""What a bot's writer needs to know when it fails."""

from __future__ import annotations

import traceback
from typing import Any

from barbu.errors import BotError, printable

_OUR_MODULES = ("barbu.bots.match", "barbu.bots.outside", "importlib.")


class BotFault(BotError):  # noqa: N818 - `BotError` is its public name
    """A bot's crash or illegal move, with details in plain data that a worker process can send."""

    traceback = ""  # none for an illegal move
    record: dict[str, Any] | None = None  # up to the move that it was asked for
    bot = ""
    seed: int | None = None


def crash(name: str, error: BaseException) -> BotFault:
    reason = printable(f"{type(error).__name__}: {error}")
    fault = BotFault("bot.broke_down", bot=printable(name), reason=reason)
    fault.bot = name
    frames = error.__traceback__
    while frames and frames.tb_frame.f_globals.get("__name__", "").startswith(_OUR_MODULES):
        frames = frames.tb_next
    text = "".join(traceback.format_exception(type(error), error, frames))
    fault.traceback = "".join(f"{printable(line)}\n" for line in text.expandtabs().splitlines())
    return fault
