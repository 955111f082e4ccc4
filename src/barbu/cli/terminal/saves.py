"""A game in the terminal is kept as an ordinary record, with who sits where in a file beside it."""

from __future__ import annotations

import json
import os
import secrets
import time
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

import platformdirs

from barbu.bots.levels import BOTS
from barbu.cli.records import writing_to
from barbu.cli.replay import read_game
from barbu.engine.game import Game
from barbu.engine.record import parse_record, record_to_text
from barbu.errors import BarbuError, RecordError
from barbu.locales import LANGUAGES
from barbu.rules import limits
from barbu.rules.fields import Field
from barbu.rules.text_files import naming_file, read_bytes

_SEATS_VERSION = 1
_USUAL_BOT = "casual"


class Saved(NamedTuple):
    file: Path
    game: Game
    seats: list[str | None]  # a bot, or None for a person
    seed: int | None
    language: str
    has_stand_ins: bool = False  # the bots play on for whoever had their seats in a record

    @property
    def is_in_usual_place(self) -> bool:
        return self.file.parent == _folder()

    def write(self) -> None:
        beside = {"version": _SEATS_VERSION, "seats": self.seats, "seed": self.seed}
        beside |= {"language": self.language, "is_over": self.game.is_over}
        beside |= {"has_stand_ins": self.has_stand_ins}
        with writing_to(self.file):
            self.file.parent.mkdir(parents=True, exist_ok=True)
            _replace(self.file, record_to_text(self.game.to_record()))
            _replace(_beside(self.file), json.dumps(beside) + "\n")


def new_file() -> Path:
    return _folder() / f"{time.strftime('%Y-%m-%d-%H%M%S')}-{secrets.token_hex(2)}.json"


def latest_unfinished() -> Path:
    for beside in sorted(_folder().glob("*.seats"), key=os.path.getmtime, reverse=True):
        with suppress(OSError, ValueError, AttributeError):
            if (
                not json.loads(beside.read_bytes()).get("is_over")
                and beside.with_suffix("").exists()
            ):
                return beside.with_suffix("")
    raise BarbuError("terminal.nothing_saved")


def read_saved(
    file: Path, language: str | None, code_page: int | None, *, trusts_levels: bool
) -> Saved:
    """Reads a saved game. A record from elsewhere is played from seat 0, against bots.

    With `trusts_levels` its bots are to be used, so they must be built-in levels: no file may name
    code to run.
    """
    beside = _beside(file)
    if not beside.exists():
        game = read_game(file, language or "en", code_page)
        bots = [_USUAL_BOT] * (len(game.players) - 1)
        return Saved(file, game, [None, *bots], None, language or "en", has_stand_ins=True)
    with naming_file(beside):
        data, _ = parse_record(read_bytes(beside, limits.RULE_FILE_BYTES, RecordError))
        root = Field(data, "", RecordError)
        fields = {key: root.child(key) for key in ("version", "seats", "seed", "language")}
        fields |= root.table()
        fields["version"].integer(1, _SEATS_VERSION)
        seats = [
            None if seat.value is None else seat.choice(BOTS) if trusts_levels else seat.string()
            for seat in fields["seats"].items()
        ]
        seed = fields["seed"].value and fields["seed"].integer(-(10**99), 10**99)
        language = language or fields["language"].choice(LANGUAGES)
        has_stand_ins = "has_stand_ins" in fields and fields["has_stand_ins"].flag()
    game = read_game(file, language, code_page, seed)
    with naming_file(beside):
        if len(seats) != len(game.players):
            raise fields["seats"].fault(
                "entry.one_each", given=len(seats), players=len(game.players)
            )
    return Saved(file, game, seats, seed, language, has_stand_ins)


def _folder() -> Path:
    return platformdirs.user_data_path("barbu", appauthor=False) / "terminal"


def _beside(file: Path) -> Path:
    return file.with_name(f"{file.name}.seats")


def _replace(file: Path, text: str) -> None:
    """Writes the file whole or not at all, whenever the program is stopped."""
    draft = file.with_name(f".{file.name}.part")
    draft.write_text(text, encoding="utf-8")
    draft.replace(file)
