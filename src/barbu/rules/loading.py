"""Finds rules: among the presets, in a file and the files it extends, or in data from outside."""

from __future__ import annotations

import os
import tomllib
from collections.abc import Mapping
from functools import cache, reduce
from itertools import islice
from pathlib import Path
from typing import Any, NamedTuple

from barbu.errors import BarbuError, RulesError, nearest, printable, quoted, warn_of
from barbu.locales import Message, message
from barbu.rules import limits
from barbu.rules.checks import check_cut
from barbu.rules.doubts import Layer, find_doubts
from barbu.rules.fields import Field
from barbu.rules.inheritance import inherit
from barbu.rules.model import Rules
from barbu.rules.reader import Reading, check_shape, read_rules, unused_contracts
from barbu.rules.syntax_errors import explain
from barbu.rules.text_files import CodePage, decode, naming_file, read_bytes
from barbu.rules.toml_text import dotted_thousands, has_deep_key, line_of, with_plus_signs
from barbu.rules.typography import straightened

PRESET_IDS = ("dujardin", "dujardin-choice", "hungarian", "classic")

RulesSource = Rules | str | os.PathLike[str] | Mapping[str, Any]

_PRESET_FOLDER = Path(__file__).with_name("presets")


class _Source(NamedTuple):
    """One file, preset or dict in a chain of `extends`."""

    data: dict[str, Any]
    text: str = ""  # a file's text, with its typography put right
    notes: tuple[Message, ...] = ()
    is_preset: bool = False
    name: str = ""  # the path of a file that another extends


def load_rules(source: RulesSource, *, code_page: int | None = None) -> Rules:
    """The rules of a preset's id, a rule file's path or a rule file's content as a dict.

    A file that is not Unicode is read in Windows' `code_page`, 1250 or 1252. Without one it is read
    in 1252, with a warning.

    Raises `RulesError`. Each note that `barbu rules check` would print is a `RulesWarning`.
    """
    rules, notes = read_source(source, CodePage(named=code_page))
    warn_of(notes)
    return rules


def read_source(source: RulesSource, code_page: CodePage = CodePage()) -> Reading:
    if isinstance(source, Rules):
        return Reading(source)
    if not isinstance(source, str | os.PathLike):
        return read_with_doubts(source, is_file=True)
    if isinstance(source, str) and not _means_file(source, Path()):
        return Reading(preset(source))
    path = Path(source)
    with naming_file(path):
        return _read_doubting(_chain(_open(path, code_page), (path,), code_page))


def read_untrusted(source: object) -> Reading:
    """Reads a preset's id, or rule data that may extend a preset. It never opens a path.

    It accepts whatever any release has stored. Rules for a new game go through `read_new`.
    """
    if isinstance(source, str):
        return Reading(preset(source))
    return _read(_chain(_Source(check_shape(source))))


def read_new(source: object) -> Reading:
    """Reads like `read_untrusted`, but refuses rules with which no new game may start."""
    reading = read_untrusted(source)
    check_cut(reading.rules)
    return reading


def read_with_doubts(source: object, *, is_file: bool = False, is_stored: bool = False) -> Reading:
    """Reads like `read_new`, and adds notes on what is probably not meant.

    The notes are in the editor's terms, or with `is_file` in those of a rule file. With
    `is_stored`, it accepts all that `read_untrusted` does.
    """
    if isinstance(source, str):
        return read_untrusted(source)
    return _read_doubting(_chain(_Source(check_shape(source))), is_file, is_stored)


def read_uploaded(content: bytes, code_page: CodePage = CodePage()) -> Reading:
    """Reads a rule file that may extend a preset. It never opens a path."""
    return _read_doubting(_chain(_parse(content, code_page)))


def preset(preset_id: str) -> Rules:
    return _preset(_preset_id(Field(preset_id, "", RulesError)))


@cache
def _preset(preset_id: str) -> Rules:
    return read_rules(_preset_data(preset_id)).rules


def _preset_id(field: Field) -> str:
    name = field.string().strip().lower()
    if name not in PRESET_IDS:
        raise field.misspelt("rules.unknown_preset", field.value, PRESET_IDS)
    return name


def _preset_data(preset_id: str) -> dict[str, Any]:
    data = tomllib.loads((_PRESET_FOLDER / f"{preset_id}.toml").read_text(encoding="utf-8"))
    return _flatten(_chain(_Source(data)))


def _means_file(name: str, folder: Path) -> bool:
    if name.strip().lower() in PRESET_IDS:
        return False
    return any(mark in name for mark in "./\\") or os.path.isfile(folder / name)  # noqa: PTH113


def _read(chain: list[_Source]) -> Reading:
    data = chain[-1].data
    rules, more = read_rules(_flatten(chain), players_inherited="players" not in data)
    notes = [*(note for each in reversed(chain) for note in each.notes), *more]
    if "extends" in data:
        own = [name for name in unused_contracts(rules) if name in data.get("contracts", {})]
        notes += [message("note.unused_contract", contract=name) for name in own]
    return Reading(rules, tuple(notes))


def _read_doubting(chain: list[_Source], is_file: bool = True, is_stored: bool = False) -> Reading:
    thousands = [note for each in chain for note in _thousands(each)]
    rules, notes = _read(chain)
    if not is_stored:
        check_cut(rules)
    layers = [
        Layer(with_plus_signs(each.text) if "+" in each.text else each.data, each.is_preset)
        for each in chain
    ]
    doubts = [*thousands, *find_doubts(rules, layers, is_file=is_file)]
    return Reading(rules, (*notes, *doubts[: limits.DOUBTS]))


def _thousands(source: _Source) -> list[Message]:
    def place(position: int) -> dict[str, Any]:
        code = "doubt.line_of" if source.name else "where.line"
        return message(code, line=line_of(source.text, position), path=source.name).to_data()

    return [
        message(
            "doubt.in_file.thousands",
            place=place(at),
            value=number,
            read=f"{float(number):g}",
            meant=number.replace(".", ""),
        )
        for at, number in islice(dotted_thousands(source.text), limits.DOUBTS)
    ]


def _flatten(chain: list[_Source]) -> dict[str, Any]:
    return reduce(inherit, [each.data for each in chain])


def _chain(
    source: _Source, files: tuple[Path, ...] = (), code_page: CodePage = CodePage()
) -> list[_Source]:
    """Lists all that the source extends, the oldest first, and then the source itself.

    `files` are those opened so far. If there are none, `extends` may name only a preset.
    """
    if "extends" not in source.data:
        return [source]
    extends = Field(source.data["extends"], "extends", RulesError)
    if not _means_file(extends.value, files[-1].parent if files else _PRESET_FOLDER):
        return [_Source(_preset_data(_preset_id(extends)), is_preset=True), source]
    if not files:
        guess = nearest(extends.value, PRESET_IDS) or PRESET_IDS[0]
        raise extends.fault("rules.presets_only", value=quoted(extends.value), guess=guess)
    path = files[-1].parent / extends.value
    if len(files) >= limits.EXTENDS_DEPTH:
        raise extends.fault("rules.extends_too_deep", most=limits.EXTENDS_DEPTH)
    try:
        parent = _open(path, code_page)
    except BarbuError as error:
        error.at("where.file", path=quoted(extends.value))
        raise error.at("where.key", key="extends") from None
    if any(path.samefile(seen) for seen in files):
        loop = " → ".join(printable(file.name) for file in (*files, path))
        raise extends.fault("rules.extends_loop", loop=loop)
    return [*_chain(parent._replace(name=quoted(extends.value)), (*files, path), code_page), source]


def _open(path: Path, code_page: CodePage) -> _Source:
    return _parse(read_bytes(path, limits.RULE_FILE_BYTES, RulesError), code_page)


def _parse(content: bytes, code_page: CodePage) -> _Source:
    text, notes = decode(content, limits.RULE_FILE_BYTES, RulesError, code_page)
    text = straightened(text)
    if has_deep_key(text):
        raise RulesError("file.too_deep")
    try:
        data = tomllib.loads(text)
    except RecursionError:
        raise RulesError("file.too_deep") from None
    except tomllib.TOMLDecodeError as error:
        raise explain(text, str(error)) from None
    except ValueError:
        raise RulesError("file.number_too_long") from None
    return _Source(check_shape(data), text, notes)
