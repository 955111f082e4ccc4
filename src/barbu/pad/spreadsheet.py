"""A sheet as CSV that a spreadsheet opens as it is, in the reader's country."""

from __future__ import annotations

import codecs
import csv
import io
import unicodedata

from barbu.locales import Translator
from barbu.pad.entries import FreeRow
from barbu.pad.sheet import Sheet

_FORMULA_STARTS = ("=", "+", "-", "@")


def to_csv(sheet: Sheet, language: str) -> bytes:
    say, rules = Translator(language), sheet.setup.rules
    text = io.StringIO()
    # Where the comma is the decimal sign, spreadsheets split on semicolons.
    writer = csv.writer(
        text, delimiter=";" if say("list.decimal") == "," else ",", quoting=csv.QUOTE_NONNUMERIC
    )
    names = [_as_text(name) for name in sheet.players]
    writer.writerow([say("board.deal"), say("board.contract"), say("board.declarer"), *names])
    for place, row in enumerate(sheet.rows):
        if isinstance(row, FreeRow):
            writer.writerow(["", _as_text(row.name), "", *row.points])
        elif row:
            title = _as_text(rules.contract(row.contract).title(language))
            number = sheet.index_at(place) + 1
            writer.writerow([number, title, names[row.declarer], *sheet.scores_at(place)])
    writer.writerow([say("board.total"), "", "", *sheet.totals])
    return codecs.BOM_UTF8 + text.getvalue().encode()  # without the mark, Excel garbles accents


def _as_text(words: str) -> str:
    """Quotes alone do not keep Excel from running a formula."""
    is_formula = unicodedata.normalize("NFKC", words).startswith(_FORMULA_STARTS)
    return f"'{words}" if is_formula else words
