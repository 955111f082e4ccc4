"""The parsers that we wrote, a sound input for each, and ways to spoil one."""

from __future__ import annotations

import json
from collections.abc import Callable
from pathlib import Path
from random import Random
from typing import Any

import barbu
from barbu.engine.record import parse_record, record_to_text
from barbu.features.pads.model.entries import Played, read_entry
from barbu.features.pads.model.possible import check_counts
from barbu.locales import LANGUAGES
from barbu.rules.loading import preset, read_uploaded
from barbu.rules.page import rules_page
from barbu.rules.setup import set_up
from worst_cases import played

FRAGMENTS = [
    *"\"'“”„«»‘’#\\\n\r\t .,:=[]{}-−+_019aeK♥é\0\x1a\x7f\u00a0\u200b\ufeff\ufe0f\u202e\u0301\u0316",
    *['"""', "'''", '\\"', "\\u", "\\ud800", "0x", "1e", "a.", '"a".', "[a]\n", "[[a]]\n", "a=1\n"],
    *["nan", "inf", "null", "true", "1e999", "[],", "{},", "0,", '"KH",', '"a":0,', "2020-02-02"],
    *["\u0301\u0316", "\u0f73", "ﷺ", "²", "٣", "{value}", "{0:or}", "contract:", "double:", "1,"],
]
ODD_VALUES: list[Any] = [
    *[None, True, False, 0, 1, -1, 3, 7, 10**30, 0.5, 1e308, 5e-324, float("nan"), float("inf")],
    *["", " ", "KH", "Q", "salad", "domino", "pass", "−1", "²", "\ud800", "{code}", "../a.toml"],
    *[[], {}, [[]], [None], [0, 0], ["salad"], {"code": "x"}, {"en": 1}, {"": {}}, {"4": []}],
]

_SETUP = set_up(preset("dujardin"), 4)
_DEALS = [played("classic", 4, deals=0).deal]
while not _DEALS[-1].is_over:
    _DEALS.append(_DEALS[-1].play(_DEALS[-1].legal_moves[0]))


def _rule_file(text: str) -> None:
    rules_page(read_uploaded(text.encode(errors="replace")).rules)


def _record(text: str) -> None:
    barbu.Game.from_record(parse_record(text.encode(errors="replace"))[0])


def _move(text: str) -> None:
    for deal in (_DEALS[0], _DEALS[1], _DEALS[2], _DEALS[-2]):
        refusal_of(deal.play, text)


def _entry(text: str) -> None:
    try:
        data = json.loads(text)
    except (ValueError, RecursionError):
        return  # the web framework's to refuse
    entry = read_entry(_SETUP, data)
    if isinstance(entry, Played) and entry.counts:
        check_counts(_SETUP, _SETUP.values[entry.contract], "ABCD", entry.counts)


def _message(text: str) -> None:
    words = {"en": text}
    raise barbu.BarbuError("entry.contract_used", name=[text, words], contract=words)


def refusal_of(parse: Callable[[Any], object], given: Any) -> list[str] | None:
    """The refusal in every language, or None. Anything but a `BarbuError` gets out."""
    try:
        parse(given)
    except barbu.BarbuError as error:
        return [error.describe(language) for language in LANGUAGES]
    return None


_RULE_FILE = Path(__file__).parents[1] / "tests" / "fixtures" / "rules-v1.toml"
_COUNTS = {
    "no_tricks.trick": [1, 3, 2, 2],
    "no_hearts.H": [4, 0, 3, 1],
    "no_queens.Q": [1, 2, 0, 1],
    "no_king_of_hearts.KH": [1, 0, 0, 0],
    "no_last_two.second_last_trick": [0, 1, 0, 0],
    "no_last_two.last_trick": [1, 0, 0, 0],
}
_ENTRY = {"contract": "salad", "declarer": 0, "counts": _COUNTS, "order": [], "doubles": [[0, 1]]}
PARSERS: dict[str, tuple[Callable[[str], None], str]] = {
    "rule file": (_rule_file, _RULE_FILE.read_text(encoding="utf-8")),
    "record": (_record, record_to_text(played("classic", 4, deals=1).to_record())),
    "move": (_move, "double:0,1"),
    "pad entry": (_entry, json.dumps(_ENTRY)),
    "free row": (_entry, json.dumps({"name": "Renonce", "points": [-10, 0, 0, 0]})),
    "message": (_message, "Anna {name}"),
}


def mistyped(text: str, lots: Random) -> str:
    for _ in range(lots.randint(1, 3)):
        at = lots.randrange(len(text) + 1)
        put = lots.choice(FRAGMENTS) * lots.choice([0, 1, 1, 1, 2, 70])
        text = text[:at] + put + text[at + lots.choice([0, 0, 1, 5]) :]
    return text


def misshapen(data: Any, lots: Random) -> Any:
    """With one value, at any depth, dropped or swapped for another."""
    if not isinstance(data, dict | list) or not data or lots.random() < 0.1:
        return lots.choice(ODD_VALUES)
    copy: Any = data.copy()
    key = lots.choice(list(data) if isinstance(data, dict) else range(len(data)))
    if lots.random() < 0.1:
        del copy[key]
    else:
        copy[key] = misshapen(data[key], lots)
    return copy
