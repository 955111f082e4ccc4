"""Reads text as people save it: in any form of Unicode, or in one of Windows' code pages."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import NamedTuple

from barbu.errors import BarbuError, printable, quoted
from barbu.locales import Message, message
from barbu.rules.fields import Field

_UNICODE = (
    *("ascii", "utf-8", "utf-8-sig"),
    *(f"utf-{bits}{order}" for bits in (16, 32) for order in ("", "-le", "-be")),
)
_CODE_PAGES = (1250, 1252)  # web/build/python.js packs these for the device
_DOS_END_OF_FILE = "\x1a"


class CodePage(NamedTuple):
    """The code page for a file that is not Unicode: the one `named`, or else the language's.

    `chardet` is given only one, since it cannot tell two apart on a few names.
    """

    language: str = "en"
    named: int | None = None


@contextmanager
def naming_file(path: Path) -> Iterator[None]:
    """Adds the file's name to any refusal that is raised inside."""
    try:
        yield
    except BarbuError as error:
        raise error.at("where.file", path=printable(str(path))) from None


def read_bytes(path: Path, limit: int, error_type: type[BarbuError]) -> bytes:
    """Reads at most one byte past the limit, so that a huge file is refused at once."""
    try:
        with path.open("rb") as file:
            return file.read(limit + 1)
    except FileNotFoundError:
        raise error_type("file.missing") from None
    except (OSError, ValueError) as error:
        reason = getattr(error, "strerror", None) or str(error)
        raise error_type("file.unreadable", reason=printable(reason)) from None


def decode(
    content: bytes, limit: int, error_type: type[BarbuError], code_page: CodePage
) -> tuple[str, tuple[Message, ...]]:
    """Gives a file's text with plain line ends, and a note if its code page was a guess."""
    if len(content) > limit:
        raise error_type("file.too_big", most=limit // 1024)
    page = 1250 if code_page.language == "hu" else 1252
    if code_page.named is not None:
        page = Field(code_page.named, "code_page", error_type).choice(_CODE_PAGES)
    import chardet  # only here, since the presets and the browser do without it

    encoding = chardet.detect(
        content,
        max_bytes=limit,
        include_encodings=[*_UNICODE, f"cp{page}"],
        no_match_encoding=f"cp{page}",
        compat_names=False,
    )["encoding"]
    if encoding is None:
        raise error_type("file.not_text")
    try:
        text = content.decode(encoding).lstrip("\ufeff").rstrip(_DOS_END_OF_FILE)
    except UnicodeDecodeError as error:
        line = content.count(b"\n", 0, error.start) + 1
        raise error_type("file.undecodable").at("where.line", line=line) from None
    if not text.strip():
        raise error_type("file.empty")
    # UTF-16 that has no byte order mark can be read in the wrong order, which leaves no ASCII.
    if "\0" in text or not any(map(str.isascii, text)):
        raise error_type("file.not_text")
    text = text.replace("\r\r\n", "\n").replace("\r\n", "\n").replace("\r", "\n")
    is_guess = encoding not in _UNICODE and code_page.named is None
    return text, (_guess(text, page),) if is_guess else ()


def _guess(text: str, page: int) -> Message:
    accented = dict.fromkeys(word.strip('",[]') for word in text.split() if not word.isascii())
    (other,) = set(_CODE_PAGES) - {page}
    return message("note.code_page", page=page, other=other, words=quoted(" ".join(accented)))
