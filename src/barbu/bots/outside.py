"""Loads somebody's own bot from `file.py:Class`."""

from __future__ import annotations

import importlib.util
import inspect
import re
import sys
from functools import cache
from pathlib import Path
from types import ModuleType
from typing import Any, Protocol

from barbu.bots.faults import crash
from barbu.errors import BotError, printable, quoted


def is_outside(name: str) -> bool:
    return ".py" in name


def locate(name: str) -> tuple[str, str]:
    """The file and the class that a name gives. The file is there."""
    file, _, class_name = name.rpartition(":")
    if not file.endswith(".py") or not class_name:
        raise BotError("bot.needs_class", value=quoted(name))
    if not Path(file).is_file():
        raise BotError("file.missing").at("where.file", path=printable(file))
    return file, class_name


def load_outside_bot(name: str, seed: int | None) -> Any:
    file, class_name = locate(name)
    try:
        bot_class = getattr(_import(Path(file).resolve()), class_name, None)
        bot = bot_class(seed=seed) if bot_class else None
    except (Exception, SystemExit) as error:
        fault = crash(name, error)
        if isinstance(error, TypeError) and not getattr(error.__traceback__, "tb_next", None):
            fault.add_note("A bot is built as Class(seed=...), so its __init__ must take a seed.")
        raise fault from error
    if not callable(getattr(bot, "choose", None)):
        raise BotError("bot.no_class", path=printable(file), value=quoted(class_name))
    return bot


def bots_in(file: Path) -> list[str]:
    """Names the bots that a file defines. A script with no class in it is not run."""
    try:
        # Without its zeros, a file in UTF-16 is tried too, and so named as one that cannot be run.
        lines = file.read_bytes().replace(b"\0", b"").splitlines()
        if not any(re.match(rb"\W*class\s", line) for line in lines):
            return []
        module = _import(file.resolve())
    except (Exception, SystemExit) as error:
        raise crash(str(file), error) from error
    return [
        f"{file}:{name}"
        for name, each in inspect.getmembers(module, inspect.isclass)
        if (each.__module__, each.__name__) == (module.__name__, name)
        and callable(getattr(each, "choose", None))
        and not (name.startswith("_") or inspect.isabstract(each) or Protocol in each.__bases__)
    ]


@cache
def _import(path: Path) -> ModuleType:
    spec = importlib.util.spec_from_file_location(f"barbu_bot_{abs(hash(path))}", path)
    assert spec
    assert spec.loader
    module = importlib.util.module_from_spec(spec)
    sys.modules[spec.name] = module  # dataclasses look their module up here
    spec.loader.exec_module(module)
    return module
