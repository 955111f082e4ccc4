"""Puts right what a word processor does to TOML or JSON."""

from __future__ import annotations

import re

from barbu.rules.toml_text import STRING_OR_COMMENT

# Twice the strings of the longest record. What lies beyond them is left as it was typed.
_MOST_TOKENS = 200_000

_PLAIN = dict.fromkeys("−–—‐‑", "-") | dict.fromkeys("\u00a0\u2009\u202f\u200b\ufeff", " ")
_SUITS = "♠♥♦♣♤♡♢♧❤"
_NO_MARK = f"[^\"'#“”„«‘’{_SUITS}{''.join(_PLAIN)}]"
_TOKEN = re.compile(
    rf"""{STRING_OR_COMMENT}
    | [“”„«] \s*+ (?: (?P<double> [^\n“”»"]*+ ) \s*+ [“”»"] | .* )
    | [‘’] (?: (?P<single> .*? ) [’'] (?= [^\S\n]*+ (?: [,\]}}:=\#] | $ ) ) | .* )
    | (?<!\w) (?P<card> \w*+ [{_SUITS}] [\ufe0e\ufe0f]? \w* )
    | [{"".join(_PLAIN)}]
    | {_NO_MARK}+ (?= {_NO_MARK}{{32}} )  # searching a long run instead would stop every thread
    """,
    re.VERBOSE | re.MULTILINE,
)


def straightened(text: str) -> str:
    """The text with plain quotes, dashes and spaces, and with quotes round a card like `K♥`.

    Strings and comments are kept as they are, so sound TOML or JSON is never changed.
    """
    return _TOKEN.sub(_straight, text, count=_MOST_TOKENS)


def _straight(token: re.Match[str]) -> str:
    if kind := token.lastgroup:
        return f'"{token[kind].rstrip() if kind == "double" else token[kind]}"'
    return _PLAIN.get(token[0], token[0])
