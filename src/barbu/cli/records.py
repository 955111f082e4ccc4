"""Saves the games that bots play, and the positions in which they fail."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from itertools import chain, count
from pathlib import Path
from typing import Any

from barbu.bots.faults import BotFault
from barbu.engine.record import record_to_text
from barbu.errors import BarbuError, printable

_TO_REPEAT = """The position is saved in {shown}. To ask the bot again, in Python:
  import json, barbu
  game = barbu.Game.from_record(json.load(open({path!r}, encoding="utf-8")))
  barbu.bots.make({bot!r}, seed={seed}).choose(game.view(game.turn))"""


def save_record(record: dict[str, Any], folder: Path, stems: Iterable[str]) -> Path:
    """Saves a record under the first of these names that no other game has taken."""
    content = record_to_text(record).encode()
    paths = (folder / f"{stem}.json" for stem in stems)
    with writing_to(folder):
        folder.mkdir(parents=True, exist_ok=True)
        path = next(path for path in paths if not path.exists() or path.read_bytes() == content)
        path.write_bytes(content)
    return path


@contextmanager
def writing_to(path: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        refusal = BarbuError("file.unwritable", reason=error.strerror)
        raise refusal.at("where.file", path=printable(str(path))) from None


def names_from(stem: str) -> Iterator[str]:
    return chain([stem], (f"{stem}-{number}" for number in count(2)))


def numbered(stem: str, first: int = 1) -> Iterator[str]:
    return (f"{stem}-{number:04}" for number in count(first))


@contextmanager
def saving_faults(folder: Path | None) -> Iterator[None]:
    """Saves the position of a bot's fault, and notes on the fault where it is saved."""
    try:
        yield
    except BotFault as fault:
        save_fault(fault, folder)
        raise


def save_fault(fault: BotFault, folder: Path | None) -> None:
    if fault.record:
        try:
            path = str(save_record(fault.record, folder or Path(), numbered("crash")))
        except BarbuError as error:
            fault.add_note(f"The position could not be saved: {error}")
        else:
            details = {"path": path, "bot": fault.bot, "seed": fault.seed}
            fault.add_note(_TO_REPEAT.format(shown=printable(path), **details))
