"""Reads an exported file, and takes in the device's part of it. Nothing is doubled, and nothing
replaced but by its own continuation. docs/develop/formats.md gives the format."""

from __future__ import annotations

import json
from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from contextlib import suppress
from typing import Any, Literal, NamedTuple, TypedDict

from barbu.device.codec import to_json, typed
from barbu.device.ids import ID_LENGTH, is_on_device
from barbu.device.rows import (
    MistakeRow,
    PadRow,
    Rows,
    TableRow,
    if_sound,
    read_event,
    read_table,
    table_rows,
    under,
)
from barbu.device.stores.tables import DeviceTables
from barbu.features.pads.live.pad import Pad, summary_of
from barbu.features.players.protocol import DraftCopy
from barbu.features.tables.live.storing import summary_from_log
from barbu.features.tables.model.events import Logged
from barbu.features.tables.store import StoredTable
from barbu.refusals import DamagedError, RequestError
from barbu.rules.fields import Field
from barbu.rules.text_files import CodePage, decode
from barbu.service import tokens
from barbu.service.damage import decoding, require
from barbu.service.protocol import Message, message_of

FORMAT, PLAYER_FORMAT = "barbu-device", "barbu-player"
_VERSIONS = {FORMAT: 2, PLAYER_FORMAT: 1}
MOST_BYTES = 32 * 1024 * 1024

Outcome = Literal["added", "second_version", "updated", "known", "damaged"]


class Imported(TypedDict):
    """How many of the device's games and pads came to each outcome. The page takes in the house
    rules, and sends each of `server_games`, which are JSON texts, to `import_game`."""

    counts: Mapping[Outcome, int]
    house_rules: Sequence[DraftCopy]
    server_games: Sequence[str]
    notes: Sequence[Message]


class _File(NamedTuple):
    rows: Mapping[str, object]
    house_rules: Sequence[DraftCopy]
    server_games: Sequence[Mapping[str, Any]]


async def read_backup(rows: Rows, content: bytes, code_page: CodePage) -> Imported:
    text, notes = decode(content, MOST_BYTES, RequestError, code_page)
    given, house_rules, server_games = _parse(text)
    logs: dict[str, list[str]] = defaultdict(list)
    for key in sorted(key for key in given if key.startswith("log/")):
        logs[key.split("/")[1]].append(to_json(given[key]))
    counts: Counter[Outcome] = Counter()
    for key, row in given.items():
        kind, _, game = key.partition("/")
        try:
            if kind == "table":
                counts[await _table(rows, game, row, given.get(f"rules/{game}"), logs[game])] += 1
            elif kind == "pad":
                counts[await _pad(rows, game, row)] += 1
            elif kind == "mistake":
                await _mistake(rows, key, row)
        except DamagedError:
            counts["damaged"] += 1
    return {
        "counts": counts,
        "house_rules": house_rules,
        "server_games": list(map(json.dumps, await _without_copies(rows, server_games))),
        "notes": list(map(message_of, notes)),
    }


def _parse(text: str) -> _File:
    try:
        data = json.loads(text)
    except (ValueError, RecursionError):
        is_ours = any(name in text[:100] for name in _VERSIONS)
        raise RequestError("device.cut_file" if is_ours else "device.not_ours") from None
    if not isinstance(data, dict) or data.get("format") not in (FORMAT, PLAYER_FORMAT):
        raise RequestError("device.not_ours")
    try:
        if data["format"] == PLAYER_FORMAT:
            return _with_servers_part(_File({}, [], []), data)
        _require_known_version(data)
        with decoding("file", FORMAT):
            rules = typed(data["house_rules"], list[DraftCopy])
            file = _File(typed(data["rows"], dict[str, object]), rules, [])
        return _with_servers_part(file, data["server"]) if "server" in data else file
    except DamagedError:
        raise RequestError("device.cut_file") from None


def _with_servers_part(file: _File, part: Any) -> _File:
    with decoding("file", PLAYER_FORMAT):
        require(part["format"] == PLAYER_FORMAT)
    _require_known_version(part)
    with decoding("file", PLAYER_FORMAT):
        rules = [*file.house_rules, *typed(part["house_rules"], list[DraftCopy])]
        return _File(file.rows, rules, typed(part["games"], list[dict[str, Any]]))


def _require_known_version(data: Mapping[str, Any]) -> None:
    version = Field(data.get("version"), "version", RequestError).integer(1, 10**6)
    if version > _VERSIONS[data["format"]]:
        raise RequestError("device.newer_file")


async def _without_copies(
    rows: Rows, games: Sequence[Mapping[str, Any]]
) -> list[Mapping[str, Any]]:
    """Leaves out a server's copies of games that this device has.

    An export of version 0.1 gives no `origin`, but a copy has the very time of its original.
    """
    own: list[object] = []
    if any(game.get("is_from_device") for game in games):
        for table_id, text in (await under(rows, "table/")).items():
            table = if_sound(TableRow, table_id, text)
            own += [table_id, table.played_at] if table else []
        for pad_id, text in (await under(rows, "pad/")).items():
            pad = if_sound(PadRow, pad_id, text)
            own += [pad_id, pad.pad.changed_at] if pad else []
    return [
        game
        for game in games
        if not game.get("is_from_device") or game.get("origin", game.get("played_at")) not in own
    ]


async def _table(rows: Rows, table_id: str, data: object, rules: object, log: list[str]) -> Outcome:
    row = read_table(table_id, to_json(data))
    with decoding("table", table_id):
        require(is_on_device(table_id) and len(log) == row.version.seq + 1)
        events = list(map(read_event, log))
        table = StoredTable(row.version, typed(rules, dict[str, object]), row.room, events)
    while True:
        kept = await _copies(rows, "table", table_id)
        histories = {each: await _log(rows, each) for each in kept}
        outcome, new_id = _place(table_id, events, histories)
        if outcome == "known":
            return outcome
        row = row._replace(summary=summary_from_log(table_id, table))  # which checks every move
        changes = table_rows(new_id, row, rules, events)
        if await rows.write(changes, {f"table/{new_id}": kept.get(new_id)}):
            return outcome


async def _mistake(rows: Rows, key: str, data: object) -> None:
    """Of two schedules, that of the later answer stays."""
    text = await rows.get(key)
    given, own = if_sound(MistakeRow, key, to_json(data)), if_sound(MistakeRow, key, text)
    if given and (not own or own.schedule.changed_at < given.schedule.changed_at):
        await rows.write({key: to_json(given)}, {key: text})


async def _pad(rows: Rows, pad_id: str, data: object) -> Outcome:
    with decoding("pad", pad_id):
        row = typed(data, PadRow)
        require(is_on_device(pad_id) and row.written_at)
    summary = summary_of(Pad.of(row.pad, row.writers).sheet)
    while True:
        kept = await _copies(rows, "pad", pad_id)
        histories = {each: _written_at(text) for each, text in kept.items()}
        outcome, new_id = _place(pad_id, row.written_at, histories)
        text = to_json(row._replace(pad=row.pad._replace(id=new_id, summary=summary)))
        key = f"pad/{new_id}"
        if outcome == "known" or await rows.write({key: text}, {key: kept.get(new_id)}):
            return outcome


async def _log(rows: Rows, table_id: str) -> Sequence[Logged]:
    """Nothing for a damaged table, which any copy then replaces."""
    with suppress(DamagedError):
        if table := await DeviceTables(rows).load_table(table_id, None):
            return table.events
    return []


def _written_at(text: str) -> Sequence[float]:
    row = if_sound(PadRow, "pad", text)
    return row.written_at if row else []


async def _copies(rows: Rows, kind: str, game: str) -> dict[str, str]:
    """The ids of one game's copies all begin alike."""
    original = game[:ID_LENGTH]
    found = await under(rows, f"{kind}/{original}")
    return {original + rest: text for rest, text in found.items()}


def _place(
    game: str, history: Sequence[object], kept: Mapping[str, Sequence[object]]
) -> tuple[Outcome, str]:
    """A game that went on differently on two devices is kept both ways."""
    for copy, known in kept.items():
        if known[: len(history)] == history:
            return "known", copy
    for copy, known in kept.items():
        if history[: len(known)] == known:
            return "updated", copy
    new_id = game[:ID_LENGTH] + tokens.new_id()[:8] if game in kept else game
    return "second_version" if kept else "added", new_id
