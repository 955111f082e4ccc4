"""A pad: its sheet, who may write on it, and the row that it is stored as. Immutable."""

from __future__ import annotations

from collections.abc import Sequence
from contextlib import suppress
from typing import Any, NamedTuple

from barbu.pad.fixes import repriced, reseated, with_first_declarer
from barbu.pad.sheet import Sheet
from barbu.rules.loading import read_untrusted
from barbu.rules.setup import set_up
from barbu.rules.writer import rules_to_data
from barbu.server import tokens
from barbu.server.errors import DamagedError, ForbiddenError, NoTokenError, RequestError
from barbu.server.storage.damage import decoding, require
from barbu.server.storage.pads import Pen, StoredPad

MOST_PENS = 50
_EDITS_REMEMBERED = 200
_MOST_COMPARED_ITEMS = 10_000  # things that score; a preset has about a dozen


class Pad(NamedTuple):
    stored: StoredPad
    sheet: Sheet
    pens: list[Pen]

    @classmethod
    def of(cls, stored: StoredPad, pens: list[Pen]) -> Pad:
        with decoding("pad", stored.id):
            pad = cls(stored, _sheet_of(stored), pens)
            require(isinstance(stored.edits, list))
            require(sorted(pad.player_ids) == list(range(len(stored.players))))
            return pad

    @property
    def player_ids(self) -> list[int]:
        """By seat, the seat that each player began in."""
        return self.stored.player_ids or list(range(len(self.sheet.players)))

    def require_pen(self, token: str | None) -> None:
        if not token:
            raise NoTokenError("pad.no_pen")
        if tokens.fingerprint(token) not in [pen.token_hash for pen in self.pens]:
            raise ForbiddenError("pad.not_its_pen")

    def pen_of(self, device: str | None) -> Pen | None:
        own = tokens.fingerprint(device or "")
        return next((pen for pen in self.pens if device and pen.device_hash == own), None)

    def is_kept_on(self, device: str | None) -> bool:
        """By the device, since the keeper's token is in every link that they have given out."""
        pen = self.pen_of(device)
        return bool(pen and pen.is_keeper)

    def with_sheet(self, sheet: Sheet) -> Pad:
        return self._replace(sheet=sheet)

    def with_players(self, ids: Sequence[int], names: Sequence[str]) -> Pad:
        if sorted(ids) != sorted(self.player_ids):
            raise RequestError("entry.same_players", ids=sorted(self.player_ids))
        sheet = reseated(self.sheet, names, [self.player_ids.index(each) for each in ids])
        return self._fixed(sheet, player_ids=list(ids))

    def with_first_declarer(self, seat: int) -> Pad:
        return self._fixed(with_first_declarer(self.sheet, seat))

    def with_points(self, points: object) -> Pad:
        sheet = repriced(self.sheet, points)
        return self._fixed(sheet, rules=rules_to_data(sheet.setup.rules))

    def with_only_pen(self, pen: Pen) -> Pad:
        return self._fixed(self.sheet)._replace(pens=[pen])

    def written(self, edit: str | None) -> Pad:
        """With the next revision of its row."""
        stored, sheet = self.stored, self.sheet
        row = stored._replace(
            players=list(sheet.players),
            rows=sheet.rows_to_data(),
            is_ended=sheet.is_ended,
            rev=stored.rev + 1,
            summary=summary_of(sheet),
            edits=[*stored.edits, edit][-_EDITS_REMEMBERED:] if edit else stored.edits,
        )
        return self._replace(stored=row)

    def _fixed(self, sheet: Sheet, **columns: Any) -> Pad:
        return Pad(self.stored._replace(fixes=self.stored.fixes + 1, **columns), sheet, self.pens)


def new_pad(pad_id: str, sheet: Sheet, now: float) -> StoredPad:
    rules, names = rules_to_data(sheet.setup.rules), list(sheet.players)
    return StoredPad(pad_id, rules, names, [], False, 0, summary_of(sheet), now, [], [], 0)


def new_pen(device: str | None, *, is_keeper: bool) -> tuple[Pen, str]:
    """With its token."""
    ticket = tokens.new_id()
    token = tokens.token_for(device, ticket)
    device_hash = device and tokens.fingerprint(device)
    return Pen(tokens.fingerprint(token), device_hash, ticket, is_keeper), token


def finished_sheets(pads: Sequence[StoredPad]) -> list[Sheet]:
    """For statistics. It passes over what is damaged, and stops once the rules grow too large."""
    sheets, items = [], 0
    for pad in pads:
        with suppress(DamagedError):
            sheets.append(Pad.of(pad, []).sheet)
            items += sum(len(values.items) for values in sheets[-1].setup.values.values())
        if items > _MOST_COMPARED_ITEMS:
            break
    return sheets


def _sheet_of(pad: StoredPad) -> Sheet:
    require(isinstance(pad.players, list) and all(isinstance(name, str) for name in pad.players))
    require(isinstance(pad.rules, dict) and isinstance(pad.rows, list))
    blank = Sheet(set_up(read_untrusted(pad.rules).rules, len(pad.players)), tuple(pad.players))
    sheet = blank.with_stored_rows(pad.rows, pad.is_ended)
    # Scoring it and finding its turns reads every part of every row.
    require(all(isinstance(total, int) for total in sheet.totals))
    require(len(sheet.deals) <= sheet.deal_count)
    for index in range(0, sheet.deal_count, sheet.deal_count // sheet.setup.rules.rounds):
        sheet.terms_of(index)
    return sheet


def summary_of(sheet: Sheet) -> dict[str, Any]:
    return {
        "rules_name": dict(sheet.setup.rules.name.versions),
        "players": sheet.players,
        "deals_done": sheet.deals_done,
        "deal_count": sheet.deal_count,
        "winners": sheet.winners,
    }
