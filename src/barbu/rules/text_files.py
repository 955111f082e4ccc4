"""Reads text as people save and type it: any usual encoding, typographic quotes and dashes."""

from __future__ import annotations

import codecs
import re
from collections.abc import Callable
from pathlib import Path
from typing import Any, NamedTuple

from barbu.errors import BarbuError, printable
from barbu.locales import Message, message

_BYTE_ORDER_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF8, "utf-8"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)
# The accented letters of the language that each Windows code page is used for.
_CODE_PAGES = {1252: "àâæçéèêëîïôœùûü", 1250: "áéíóöőúüű"}
_DOS_END_OF_FILE = "\x1a"

_TYPOGRAPHY = re.compile(
    r"""(?P<keep> "(?:[^"\\\n]|\\.)*" | '[^'\n]*' | \#[^\n]* )
      | [“”„«] \s* (?P<double>[^\n]*?) \s* [“”»"]
      | [‘’] (?P<single>[^\n]*?) [’'] (?=\s*(?:[,\]}:=\#]|$))
      | (?P<symbol> \w*[♠♥♦♣♤♡♢♧❤][\ufe0e\ufe0f]?\w* )
      | (?P<dash> [−–—‐‑] )
      | (?P<space> [\u00a0\u2009\u202f\u200b\ufeff] )""",
    re.VERBOSE | re.MULTILINE,
)


class Decoded(NamedTuple):
    text: str
    notes: tuple[Message, ...] = ()


def read_bytes(path: Path, limit: int, error_type: type[BarbuError]) -> bytes:
    """At most one byte past the limit, so that a huge file is refused at once."""
    try:
        with path.open("rb") as file:
            return file.read(limit + 1)
    except FileNotFoundError:
        raise error_type("file.missing") from None
    except (OSError, ValueError) as error:
        reason = getattr(error, "strerror", None) or str(error)
        raise error_type("file.unreadable", reason=printable(reason)) from None


def decode(content: bytes, limit: int, error_type: type[BarbuError]) -> Decoded:
    if len(content) > limit:
        raise error_type("file.too_big", most=limit // 1024)
    declared = _declared_encoding(content)
    notes: tuple[Message, ...] = ()
    try:
        text = content.decode(declared or "utf-8")
    except UnicodeDecodeError:
        if declared:
            raise error_type("file.not_text") from None
        page = max(_CODE_PAGES, key=lambda page: _likeness(content, page))
        text = content.decode(f"cp{page}", errors="replace")
        notes = (message("note.code_page", page=page),)
    if "\0" in text:
        raise error_type("file.not_text")
    text = text.lstrip("\ufeff").rstrip(_DOS_END_OF_FILE)
    if not text.strip():
        raise error_type("file.empty")
    return Decoded(text.replace("\r\r\n", "\n").replace("\r\n", "\n").replace("\r", "\n"), notes)


def parse_as_typed(text: str, parse: Callable[[str], Any]) -> Any:
    """Parse TOML or JSON; failing that, again with a word processor's characters put right."""
    try:
        return parse(text)
    except ValueError:
        return parse(_TYPOGRAPHY.sub(_straighten, text))


def _straighten(found: re.Match[str]) -> str:
    match found.lastgroup:
        case "keep":
            return found[0]
        case "dash":
            return "-"
        case "space":
            return " "
        case name:
            return f'"{found[name or 0]}"'


def _declared_encoding(content: bytes) -> str | None:
    for mark, encoding in _BYTE_ORDER_MARKS:
        if content.startswith(mark):
            return encoding
    # These files begin with an ASCII character, whose other half in UTF-16 is a zero.
    if content[:2].count(0) == 1:
        return "utf-16-be" if content[0] == 0 else "utf-16-le"
    return None


def _likeness(content: bytes, page: int) -> int:
    text = content.decode(f"cp{page}", errors="replace").lower()
    return sum(map(text.count, _CODE_PAGES[page]))
