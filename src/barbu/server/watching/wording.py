"""Puts a log's record into words, leaving out whatever may hold a secret or a part of a game.

Barbu's own messages are written with that in mind. An error's text is not, and nor are the messages
of libraries, so of those only the parts that are known to be fixed get through.
"""

from __future__ import annotations

import logging
import re
import traceback
from collections.abc import Iterator

from barbu.errors import BarbuError, printable
from barbu.refusals import StorageError

# Where a library's message starts to quote something: a value, an object, a path, a call, or a
# word that is long enough to be an id or a secret.
_QUOTATION = re.compile(r"""[\n<'"\[{/=]|\((?!s\))|[\w-]{14}""")


def describe(error: BaseException) -> str:
    if isinstance(error, StorageError):  # its reason comes from `reason_for`
        return str(error)
    name = type(error).__name__
    if isinstance(error, BarbuError):
        return f"{name} ({error.code})"
    return f"{name} ({error.strerror})" if isinstance(error, OSError) and error.strerror else name


def message_of(record: logging.LogRecord) -> str:
    """Gives one line, whatever its arguments hold."""
    is_ours = record.name.partition(".")[0] == "barbu"

    def shown(value: object) -> object:
        if isinstance(value, BaseException):
            return describe(value)
        return value if is_ours or isinstance(value, int | float) else "…"

    text = record.msg if isinstance(record.msg, str) else str(shown(record.msg))
    if record.args and isinstance(record.args, tuple):
        text %= tuple(map(shown, record.args))
    if not is_ours:
        text = _QUOTATION.split(text, maxsplit=1)[0].rstrip(" :,")
    return printable(text)


def traceback_of(error: BaseException) -> list[str]:
    """Says where it was raised, and then where each of its causes was."""
    return list(map(printable, _lines(error, set())))


def _lines(error: BaseException, seen: set[int]) -> Iterator[str]:
    seen.add(id(error))
    for frame, line in traceback.walk_tb(error.__traceback__):
        module = frame.f_globals.get("__name__")
        yield f"{module}:{line} in {frame.f_code.co_qualname}"
    yield describe(error)
    context = None if error.__suppress_context__ else error.__context__
    members = error.exceptions if isinstance(error, BaseExceptionGroup) else ()
    for cause in (error.__cause__ or context, *members):
        if cause is not None and id(cause) not in seen:
            yield "caused by:"
            yield from _lines(cause, seen)
