"""The queries on score pads. A pad is one row, which changes only together with its `rev`."""

from __future__ import annotations

import time
from collections.abc import Collection
from itertools import accumulate
from typing import Any, NamedTuple

from sqlalchemy import Connection, Text, cast, delete, func, insert, select, update

from barbu.server.errors import DamagedError
from barbu.server.storage.damage import decoding, require
from barbu.server.storage.database import notify
from barbu.server.storage.schema import pads, pens

TOPIC = "pad"

_MOST_COMPARED = 200
_MOST_COMPARED_BYTES = 1_500_000  # more than so many ordinary pads come to
_SUMMARY = {
    "rules_name": dict,
    "players": list,
    "deals_done": int,
    "deal_count": int,
    "winners": list,
}


class StoredPad(NamedTuple):
    id: str
    rules: dict[str, Any]
    players: list[str]
    rows: list[Any]
    is_ended: bool
    rev: int
    summary: dict[str, Any]
    created_at: float
    player_ids: list[int]
    edits: list[str]
    fixes: int


class Pen(NamedTuple):
    """The right to write on a pad. With the device's key, the ticket gives the token again."""

    token_hash: str
    device_hash: str | None
    ticket: str
    is_keeper: bool


_PAD = select(*(pads.c[name] for name in StoredPad._fields))


def create(db: Connection, pad: StoredPad, pen: Pen) -> None:
    db.execute(insert(pads), _row(pad))
    _insert_pen(db, pad.id, pen)


def add_pen(db: Connection, pad: StoredPad, pen: Pen) -> bool:
    """False if the pad has changed since, for its pens may have been taken back."""
    locked = update(pads).where(pads.c.id == pad.id, pads.c.rev == pad.rev).values(rev=pad.rev)
    is_current = db.execute(locked).rowcount == 1
    if is_current:
        _insert_pen(db, pad.id, pen)
    return is_current


def load(db: Connection, pad_id: str) -> tuple[StoredPad, list[Pen]] | None:
    row = db.execute(_PAD.where(pads.c.id == pad_id)).first()
    if row is None:
        return None
    held = select(*(pens.c[name] for name in Pen._fields)).where(pens.c.pad_id == pad_id)
    return StoredPad._make(row), list(map(Pen._make, db.execute(held)))


def save(db: Connection, pad: StoredPad, only_pen: Pen | None = None) -> bool:
    """False unless the stored pad is the one just before. `only_pen` replaces all its pens."""
    before = update(pads).where(pads.c.id == pad.id, pads.c.rev == pad.rev - 1)
    is_saved = db.execute(before, _row(pad)).rowcount == 1
    if is_saved and only_pen:
        db.execute(delete(pens).where(pens.c.pad_id == pad.id))
        _insert_pen(db, pad.id, only_pen)
    if is_saved:
        notify(db, TOPIC, [pad.id])
    return is_saved


def revisions(db: Connection, ids: Collection[str]) -> dict[str, int]:
    query = select(pads.c.id, pads.c.rev).where(pads.c.id.in_(ids))
    return {row.id: row.rev for row in db.execute(query)}


def of_device(db: Connection, device_hash: str) -> list[tuple[str, str, dict[str, Any], float]]:
    """Each pad's id, ticket, summary and last change, the latest first."""
    query = select(pads.c.id, pens.c.ticket, pads.c.summary, pads.c.changed_at).join_from(
        pens, pads
    )
    query = query.where(pens.c.device_hash == device_hash).order_by(pads.c.changed_at.desc())
    return [
        (id_, ticket, _listed(id_, summary), at) for id_, ticket, summary, at in db.execute(query)
    ]


def finished_on(db: Connection, device_hash: str) -> list[StoredPad]:
    own = pads.c.id.in_(select(pens.c.pad_id).where(pens.c.device_hash == device_hash))
    size = func.length(cast(pads.c.rows, Text)) + func.length(cast(pads.c.rules, Text))
    query = select(pads.c.id, size).where(own, pads.c.is_over).order_by(pads.c.changed_at.desc())
    sizes = dict(db.execute(query.limit(_MOST_COMPARED)).all())
    so_far = zip(sizes, accumulate(sizes.values()), strict=True)
    ids = [pad_id for pad_id, total in so_far if total <= _MOST_COMPARED_BYTES]
    latest = _PAD.where(pads.c.id.in_(ids)).order_by(pads.c.changed_at.desc())
    return list(map(StoredPad._make, db.execute(latest)))


def forget(db: Connection, pad_id: str, device_hash: str) -> None:
    """Links that this device has given out go on working."""
    own = update(pens).where(pens.c.pad_id == pad_id, pens.c.device_hash == device_hash)
    db.execute(own.values(device_hash=None))


def count_unfinished(db: Connection) -> int:
    return db.scalar(select(func.count()).where(~pads.c.is_over)) or 0


def remove(db: Connection, ids: Collection[str]) -> None:
    for column in (pens.c.pad_id, pads.c.id):
        db.execute(delete(column.table).where(column.in_(ids)))
    notify(db, TOPIC, ids)


def _listed(pad_id: str, summary: Any) -> dict[str, Any]:
    try:
        with decoding("pad", pad_id):
            require(all(isinstance(summary[key], kind) for key, kind in _SUMMARY.items()))
            return dict(summary)
    except DamagedError:
        return {key: kind() for key, kind in _SUMMARY.items()} | {"is_damaged": True}


def _insert_pen(db: Connection, pad_id: str, pen: Pen) -> None:
    db.execute(insert(pens), {"pad_id": pad_id, **pen._asdict()})


def _row(pad: StoredPad) -> dict[str, Any]:
    return pad._asdict() | {"is_over": bool(pad.summary["winners"]), "changed_at": time.time()}
