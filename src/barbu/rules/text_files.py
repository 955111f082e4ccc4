"""Reads text as people save it, in any usual encoding."""

from __future__ import annotations

import string
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import NamedTuple

from barbu.errors import BarbuError, printable
from barbu.locales import Message, message

_UNICODE = (
    "ascii",
    "utf-8",
    "utf-8-sig",
    "utf-16",
    "utf-16-le",
    "utf-16-be",
    "utf-32",
    "utf-32-le",
    "utf-32-be",
)
# Windows' code pages for our two languages, with their accented letters. On a few names chardet
# cannot tell one from the other, and mostly reads « Hélène » as Czech.
_CODE_PAGES = {"cp1252": "àâæçéèêëîïôœùûü", "cp1250": "áéíóöőúüű"}
_DOS_END_OF_FILE = "\x1a"

# chardet goes by what prose looks like: shown a record's punctuation, it swaps UTF-16's bytes.
_NOT_PROSE = f"{string.punctuation}{string.digits}{_DOS_END_OF_FILE}".encode()
_AS_PROSE = bytes.maketrans(_NOT_PROSE, b"\n" * len(_NOT_PROSE))


class Decoded(NamedTuple):
    text: str
    notes: tuple[Message, ...] = ()


@contextmanager
def naming_file(path: Path) -> Iterator[None]:
    """Adds the file's name to any refusal that is raised inside."""
    try:
        yield
    except BarbuError as error:
        raise error.at("where.file", path=printable(str(path))) from None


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
    import chardet  # only here, since the presets and the browser do without it

    encoding = chardet.detect(
        content.translate(_AS_PROSE),
        max_bytes=limit,
        include_encodings=[*_UNICODE, *_CODE_PAGES],
        compat_names=False,
    )["encoding"]
    if encoding is None:
        raise error_type("file.not_text")
    notes: tuple[Message, ...] = ()
    if encoding in _CODE_PAGES:
        encoding = max(_CODE_PAGES, key=lambda page: _own_letters(content, page))
        notes = (message("note.code_page", page=int(encoding.removeprefix("cp"))),)
    text = content.decode(encoding, errors="replace")
    if "\0" in text:
        raise error_type("file.not_text")
    text = text.lstrip("\ufeff").rstrip(_DOS_END_OF_FILE)
    if not text.strip():
        raise error_type("file.empty")
    return Decoded(text.replace("\r\r\n", "\n").replace("\r\n", "\n").replace("\r", "\n"), notes)


def _own_letters(content: bytes, page: str) -> int:
    return sum(map(content.decode(page, errors="replace").lower().count, _CODE_PAGES[page]))
