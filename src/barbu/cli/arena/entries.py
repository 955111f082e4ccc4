"""Which bots a command line names, and what to call them."""

from __future__ import annotations

import os
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path

from barbu.bots.levels import BOTS, make
from barbu.bots.match import short_name
from barbu.bots.outside import bots_in
from barbu.cli.folders import files_in
from barbu.errors import BarbuError, BotError, printable

OnError = Callable[[BarbuError], object]


def entries(given: Sequence[str]) -> list[str]:
    """Splits lists at their commas, which a path that exists may keep."""
    parts = ([text] if _exists(text) else text.split(",") for text in given)
    return [part.strip() for each in parts for part in each]


def is_folder(entry: str) -> bool:
    return bool(entry) and entry not in BOTS and os.path.isdir(entry)  # noqa: PTH112


def bots_of(entries: Sequence[str], on_error: OnError) -> list[str]:
    """Each bot once. One that is named must work; one in a folder is reported and left out."""
    bots: list[str] = []
    for entry in entries:
        if is_folder(entry):
            found = list(_bots_in_folder(Path(entry), on_error))
            if not found:
                raise BotError("bot.none_in_folder").at("where.file", path=printable(entry))
            bots += found
        else:
            make(entry)
            bots.append(entry)
    return list(dict.fromkeys(bots))


def labels_of(bots: Sequence[str]) -> dict[str, str]:
    """A class's name, or where two share it, the whole name."""
    counts = Counter(map(short_name, set(bots)))
    return {
        bot: short_name(bot) if counts[short_name(bot)] == 1 else printable(bot) for bot in bots
    }


def _exists(text: str) -> bool:
    return os.path.exists(text) or os.path.isfile(text.rpartition(":")[0])  # noqa: PTH110, PTH113


def _bots_in_folder(folder: Path, on_error: OnError) -> Iterator[str]:
    for file in files_in(folder, ".py", is_deep=False):
        try:
            bots = [] if file.name.startswith("_") else bots_in(file)
        except BotError as error:
            on_error(error)
            continue
        for bot in bots:
            try:
                make(bot)
            except BotError as error:
                on_error(error)
            else:
                yield bot
