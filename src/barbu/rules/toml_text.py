"""Finds in a rule file's text what `tomllib` would forget, or would be too slow to refuse."""

from __future__ import annotations

import re
import tomllib
from collections.abc import Iterator
from typing import Any

OPEN_STRING = "'"

# A verbose pattern whose groups are the closing quotes. They are optional, so that no branch can
# fail once it has begun, and no text is gone through twice.
STRING_OR_COMMENT = r"""
      "{3} (?: [^"\\] | \\[\s\S] | "(?!"") )*+ ("{0,5})
    | '{3} (?: [^'] | '(?!'') )*+ ('{0,5})
    | " (?: [^"\\\n]++ | \\. )*+ ("?)
    | ' [^'\n]*+ ('?)
    | \# .*
"""
_DEEP_KEY = re.compile(r"""(?:\.[\w \t"'-]+){8}""")  # those of a rule file have five dots at most
_WITH_PLUS = re.compile(r"(?<![\w.:])\+[0-9]++(?![\w.:])")
_THOUSANDS = re.compile(r"(factor\W*)?(?<![\w.])([-+]?[1-9][0-9]{0,2}\.[0-9]{3})(?![\w.])")


def masked(text: str) -> str:
    """The text with each string as a run of `"`, or of `'` if it is left open, and no comments."""

    def mask(found: re.Match[str]) -> str:
        if found.lastindex is None:
            return " " * len(found[0])
        return ('"' if found[found.lastindex] else OPEN_STRING) * len(found[0])

    return re.sub(STRING_OR_COMMENT, mask, text, flags=re.VERBOSE)


def has_deep_key(text: str) -> bool:
    """Whether a key has many dots. `tomllib` takes time and memory by their number squared."""
    return bool(_DEEP_KEY.search(masked(text)))


def with_plus_signs(text: str) -> dict[str, Any]:
    """Parses sound TOML with `+5` as `"+5"`, since the parser forgets the sign."""
    cuts = [at for number in _WITH_PLUS.finditer(masked(text)) for at in number.span()]
    pieces = [text[start:end] for start, end in zip([0, *cuts], [*cuts, len(text)], strict=True)]
    return tomllib.loads('"'.join(pieces))


def dotted_thousands(text: str) -> Iterator[tuple[int, str]]:
    """Finds each number like `1.000`, with its position. Only a factor has decimals."""
    return (
        (found.start(), found[2]) for found in _THOUSANDS.finditer(masked(text)) if not found[1]
    )


def line_of(text: str, position: int) -> int:
    return text.count("\n", 0, position) + 1
