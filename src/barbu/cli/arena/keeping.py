"""What is kept of the arena's play: records, and rows of CSV."""

from __future__ import annotations

import re
from collections.abc import Mapping
from pathlib import Path
from typing import Any, NamedTuple

from barbu.bots.arena import Outing
from barbu.bots.match import record_of
from barbu.cli.records import names_from, save_record
from barbu.cli.tidy import Layout, Rows, Sheets, Table
from barbu.engine.game import Game

COLUMNS = ("bot", "against", "board", "bot_seat")
_LONGEST_LABEL = 60  # in a folder's name


class Kept(NamedTuple):
    name: Path
    record: dict[str, Any] | None
    rows: Rows


class Describer(NamedTuple):
    """Is sent to the workers, which describe what they have played."""

    labels: Mapping[str, str]
    layout: Layout
    has_records: bool
    has_folders: bool  # one for each match

    def describe(self, outing: Outing) -> Kept:
        (match, contract, board), seat, end = outing.job, outing.seat, outing.end
        bot, against = self.labels[match.bot], self.labels[match.against]
        name = Path(f"{contract or 'game'}-{board + 1:04}-seat-{seat}")
        if self.has_folders:
            safe = (re.sub(r"\W+", "_", each)[-_LONGEST_LABEL:] for each in (bot, against))
            name = "-vs-".join(safe) / name
        deals = end.finished_deals if isinstance(end, Game) else [end]
        names = [self.labels[entrant.name] for entrant in outing.entrants]
        table = Table(name.as_posix(), names, deals, (bot, against, board + 1, seat))
        record = record_of(end, outing.entrants) if self.has_records else None
        return Kept(name, record, self.layout.rows(table))


def keep(out: Path | None, sheets: Sheets, kept: Kept) -> None:
    if out and kept.record:
        save_record(kept.record, out / kept.name.parent, names_from(kept.name.name))
    sheets.add(kept.rows)
