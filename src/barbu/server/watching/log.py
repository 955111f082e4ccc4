"""The server's log: all that the process has to say, as text or JSON, on standard error."""

from __future__ import annotations

import json
import logging
import sys
import threading
import warnings
from collections import defaultdict
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from datetime import UTC, datetime
from typing import Any

from barbu.server.watching.wording import describe, message_of, traceback_of

_QUIET_SECONDS = 60
_MOST_OF_A_KIND = 10  # different lines in that time

Entry = dict[str, Any]

logger = logging.getLogger("barbu.server")


@dataclass
class _Kind:
    """The recent lines from one place."""

    written: set[tuple[str, ...]] = field(default_factory=set)
    held_back: int = 0
    last_held: Entry = field(default_factory=dict)


class Log(logging.Handler):
    """Writes a line once, and counts its repeats in one line a minute."""

    def __init__(self, *, as_json: bool, quiet_seconds: float = _QUIET_SECONDS) -> None:
        super().__init__()
        self._as_json = as_json
        self._quiet_seconds = quiet_seconds
        self._kinds: defaultdict[object, _Kind] = defaultdict(_Kind)
        self._timer: threading.Timer | None = None

    def emit(self, record: logging.LogRecord) -> None:
        entry = _entry(record)
        if not self._holds_back(record, entry):
            self._write(entry)

    def flush(self) -> None:
        """Tells of the repeats so far."""
        assert self.lock
        with self.lock:
            if self._timer:
                self._timer.cancel()
            kinds, self._kinds, self._timer = self._kinds, defaultdict(_Kind), None
            for kind in kinds.values():
                if kind.held_back:
                    self._write(kind.last_held | {"time": _now(), "repeats": kind.held_back})

    def _holds_back(self, record: logging.LogRecord, entry: Entry) -> bool:
        if self._timer is None:
            self._timer = threading.Timer(self._quiet_seconds, self.flush)
            self._timer.daemon = True
            with suppress(RuntimeError):  # Python is shutting down
                self._timer.start()
        # Below a warning only exact repeats are held back, so no act of the owner's is lost.
        subject = entry["message"] if record.levelno < logging.WARNING else entry.get("limit")
        kind = self._kinds[record.pathname, record.lineno, subject]
        line = entry["message"], *entry.get("traceback", ())
        if line in kind.written or len(kind.written) >= _MOST_OF_A_KIND:
            kind.held_back += 1
            kind.last_held = {key: value for key, value in entry.items() if key != "traceback"}
            return True
        kind.written.add(line)
        return False

    def _write(self, entry: Entry) -> None:
        with suppress(OSError, ValueError):  # a log on a full disk must not stop the games
            sys.stderr.write(f"{json.dumps(entry) if self._as_json else _as_text(entry)}\n")
            sys.stderr.flush()


def _now() -> str:
    return datetime.now(UTC).isoformat(timespec="milliseconds").replace("+00:00", "Z")


def _entry(record: logging.LogRecord) -> Entry:
    try:
        message = message_of(record)
    except (TypeError, ValueError):  # logging's own report would print the arguments
        message = f"A message of {record.module}:{record.lineno} cannot be shown"
    entry: Entry = {"time": _now(), "level": record.levelname.lower(), "logger": record.name}
    entry["message"] = message
    entry |= {key: value for key in ("limit", "address") if (value := getattr(record, key, None))}
    if record.exc_info and (error := record.exc_info[1]):
        entry |= {"error": describe(error), "traceback": traceback_of(error)}
    return entry


def _as_text(entry: Entry) -> str:
    line = f"{entry['time']} {entry['level'].upper()} {entry['message']}"
    if "error" in entry:
        line += f": {entry['error']}"
    if "repeats" in entry:
        line += f" ({entry['repeats']} more like this in the last minute)"
    return "\n    ".join([line, *entry.get("traceback", ())])


@contextmanager
def keeping_log(level: str, *, as_json: bool) -> Iterator[None]:
    """Takes over the process's logging, warnings and uncaught errors."""
    root, own, handler = logging.getLogger(), logging.getLogger("barbu"), Log(as_json=as_json)
    before = root.level, own.level, warnings.showwarning, threading.excepthook, sys.unraisablehook
    own.setLevel(level.upper())
    root.setLevel(max(own.level, logging.WARNING))  # below that, libraries tell of every request
    root.addHandler(handler)
    warnings.showwarning = _log_warning
    threading.excepthook = sys.unraisablehook = _log_uncaught
    try:
        yield
    finally:
        handler.flush()
        root.removeHandler(handler)
        root.setLevel(before[0])
        own.setLevel(before[1])
        warnings.showwarning, threading.excepthook, sys.unraisablehook = before[2:]


def tell_of_stop() -> None:
    for handler in logging.getLogger().handlers:
        handler.flush()
    logger.info("Barbu has stopped")


def _log_warning(
    message: object,
    category: type[Warning],
    filename: str,
    lineno: int,
    file: object = None,
    line: object = None,
) -> None:
    logger.warning("%s at %s:%d", category.__name__, filename, lineno)


def _log_uncaught(uncaught: Any) -> None:
    logger.error("Uncaught error", exc_info=uncaught.exc_value)
