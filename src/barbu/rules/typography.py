"""Puts right what a word processor does to TOML or JSON, in one pass over the text."""

from __future__ import annotations

import re
from collections.abc import Callable
from typing import Any

# Twice the strings of the longest record. What lies beyond them is left as it was typed.
_MOST_MARKS = 200_000

_SUITS = "♠♥♦♣♤♡♢♧❤"
_PLAIN = dict.fromkeys("−–—‐‑", "-") | dict.fromkeys("\u00a0\u2009\u202f\u200b\ufeff", " ")

_MARK = re.compile(f"[\"'#“”„«‘’{_SUITS}{''.join(_PLAIN)}]")
_WORD = re.compile(r"\w*")
_AFTER_SUIT = re.compile(r"[\ufe0e\ufe0f]?\w*")

# Each takes all that could be inside the quote, and then its `close` if that is there.
_DOUBLE = re.compile(r'.\s*+(?P<words>[^\n“”»"]*+)\s*+(?P<close>[“”»"])?')
_SINGLE = re.compile(r".(?P<words>.*?)(?:(?P<close>[’'])(?=[^\S\n]*+(?:[,\]}:=#]|$))|$)", re.M)
_QUOTES = {
    '"': re.compile(r'.(?P<words>(?:[^"\\\n]++|\\.)*+)(?P<close>")?'),
    "'": re.compile(r".(?P<words>[^'\n]*+)(?P<close>')?"),
    "#": re.compile(r".(?P<words>.*)(?P<close>)"),
    **dict.fromkeys("“”„«", _DOUBLE),
    **dict.fromkeys("‘’", _SINGLE),
}


def parse_as_typed(text: str, parse: Callable[[str], Any]) -> Any:
    """Parse TOML or JSON; failing that, again with a word processor's characters put right."""
    try:
        return parse(text)
    except ValueError:
        straight = straightened(text)
        if straight == text:
            raise
        return parse(straight)


def straightened(text: str) -> str:
    """Plain quotes, dashes and spaces, and quotes round `K♥`. Strings and comments are kept."""
    pieces: list[str] = []
    done = 0
    unclosed: dict[int, int] = {}  # by kind of quote: up to where it is no use looking again
    for _ in range(_MOST_MARKS):
        found = _MARK.search(text, done)
        if not found:
            break
        mark, start = found[0], found.start()
        put, end = _PLAIN.get(mark, mark), start + 1
        if mark in _SUITS:
            start -= _end_of(_WORD, text[done:start][::-1], 0)
            end = _end_of(_AFTER_SUIT, text, end)
            put = f'"{text[start:end]}"'
        elif (kind := _QUOTES.get(mark)) and start >= unclosed.get(id(kind), 0):
            quote = kind.match(text, start)
            assert quote
            words = quote["words"]
            if quote["close"] is None:
                # But for the line's last character, whose quote may go on in the next line.
                unclosed[id(kind)] = quote.start("words") + len(words.rstrip()) - 1
            else:
                words = words.rstrip() if kind is _DOUBLE else words
                put, end = quote[0] if mark.isascii() else f'"{words}"', quote.end()
        pieces += text[done:start], put
        done = end
    return "".join([*pieces, text[done:]])


def _end_of(pattern: re.Pattern[str], text: str, start: int) -> int:
    found = pattern.match(text, start)
    return found.end() if found else start
