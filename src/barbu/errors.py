"""Every refusal is a code with parameters; `str()` gives it in English."""

from __future__ import annotations

import difflib
import heapq
import inspect
import warnings
from collections.abc import Iterable
from typing import Any, Self

from barbu.locales import Message, Translator, message

_LONGEST_QUOTE = 60
_MOST_COMPARED = 40


class BarbuError(Exception):
    """The base of all errors. `code` and `params` name a message of the catalogues."""

    def __init__(self, code: str, /, **params: Any) -> None:
        super().__init__(code)
        self.code = code
        self.params = params
        self.where: tuple[Message, ...] = ()

    def at(self, code: str, /, **params: Any) -> Self:
        """Adds a place to the message. Places are added from the innermost outwards."""
        self.where = (Message(code, params), *self.where)
        return self

    @classmethod
    def caused_by(cls, cause: BarbuError) -> Self:
        error = cls(cause.code, **cause.params)
        error.where = cause.where
        return error

    def describe(self, language: str = "en") -> str:
        translate = Translator(language)
        parts = (*self.where, message(self.code, **self.params))
        return translate("list.colon").join(map(translate.say, parts))

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self), (self.code,), vars(self)

    def __str__(self) -> str:
        return self.describe()


class RulesError(BarbuError):
    """Rules that cannot be read, or cannot be played as asked."""


class IllegalMove(BarbuError):  # noqa: N818 - the players' word for it
    """A move that is unreadable, or that the rules do not allow now."""


class RecordError(BarbuError):
    """A game record that cannot be read or replayed."""


class SetupError(BarbuError):
    """Players, hands or seats with which no game can be played."""


class BotError(BarbuError):
    """A bot that cannot be found or built, or that broke down."""


class RulesWarning(UserWarning):
    """Rules that can be played, but that may not say what their author meant."""


def warn_of(notes: Iterable[Message]) -> None:
    """Gives each note as a `RulesWarning`, at the line of the program that called Barbu."""
    for note in notes:
        level, frame = 1, inspect.currentframe()
        while frame and frame.f_globals.get("__name__", "").partition(".")[0] == "barbu":
            level, frame = level + 1, frame.f_back
        warnings.warn(Translator().say(note), RulesWarning, stacklevel=level)


def printable(text: str) -> str:
    """Escapes what a terminal would not show on one line, such as control codes."""
    if text.isprintable():
        return text
    return "".join(char if char.isprintable() else ascii(char)[1:-1] for char in text)


def quoted(value: object) -> str:
    """A piece of bad input, short and safe enough to repeat in a message."""
    if isinstance(value, dict | list | tuple):
        return "{…}" if isinstance(value, dict) else "[…]"
    if isinstance(value, int) and value.bit_length() > 128:
        return "…"
    text = str(value)
    return printable(text if len(text) <= _LONGEST_QUOTE else text[:_LONGEST_QUOTE] + "…")


def nearest(word: object, known: Iterable[str]) -> str | None:
    """The known name that a misspelling was probably meant to be."""
    by_lower = {name.lower(): name for name in known}
    typed = quoted(word).lower()
    pairs = {typed[at : at + 2] for at in range(len(typed))}
    # A close comparison is dear, and a salad can have thousands of names.
    likeliest = heapq.nlargest(
        _MOST_COMPARED, by_lower, key=lambda name: (sum(pair in name for pair in pairs), -len(name))
    )
    matches = difflib.get_close_matches(typed, likeliest, n=1, cutoff=0.6)
    return by_lower[matches[0]] if matches else None
