"""The queries on score pads. A pad is one row, which changes only together with its `rev`."""

from __future__ import annotations

from collections.abc import Callable, Collection, Sequence
from itertools import accumulate

from sqlalchemy import (
    JSON,
    Boolean,
    Column,
    Connection,
    Float,
    ForeignKey,
    Integer,
    String,
    Table,
    Text,
    cast,
    delete,
    func,
    insert,
    select,
    update,
)

from barbu.features.pads.store import StoredPad, Writer
from barbu.service.bus import Hook
from barbu.service.sql.database import Queries, reads, writes
from barbu.service.sql.schema import metadata
from barbu.service.sql.statements import insert_if_new, notify

pads = Table(
    "pads",
    metadata,
    Column("id", String, primary_key=True),
    Column("rules", JSON, nullable=False),
    Column("players", JSON, nullable=False),
    Column("rows", JSON, nullable=False),  # what was taken; points are worked out on reading
    Column("is_ended", Boolean, nullable=False),
    Column("rev", Integer, nullable=False),
    Column("summary", JSON, nullable=False),
    Column("is_over", Boolean, nullable=False),
    Column("created_at", Float, nullable=False),
    Column("changed_at", Float, nullable=False),
    # By seat, the seat that each player began in; empty until they change places.
    Column("player_ids", JSON, nullable=False),
    Column("seatings", JSON, nullable=False),  # how the players sat before each change of chairs
    Column("edits", JSON, nullable=False),  # the latest writes' ids, so that none counts twice
    Column("fixes", Integer, nullable=False),  # counts the changes of players, points and pens
    Column("origin", String),  # a copy's id on the device where it was finished
)

pens = Table(
    "pens",
    metadata,
    Column("pad_id", String, ForeignKey("pads.id"), primary_key=True),
    Column("token_hash", String, primary_key=True),
    Column("device_hash", String, index=True),
    Column("ticket", String, nullable=False),
    Column("is_keeper", Boolean, nullable=False),  # may take the other pens back
)


TOPIC = "pad"

SAVED: Hook[Callable[[Connection, str, int], None]] = Hook()  # is given the id and new revision

_MOST_COMPARED_BYTES = 1_500_000  # more than 200 ordinary pads come to

_PAD = select(*pads.c[StoredPad._fields])


def create(db: Connection, pad: StoredPad, writer: Writer) -> None:
    db.execute(insert(pads), _row(pad))
    _insert_writer(db, pad.id, writer)


def keep_copy(db: Connection, pad: StoredPad, writer: Writer, origin: str) -> None:
    """Stores the copy of a pad that was finished on a device, unless a later one is there."""
    if db.execute(insert_if_new(db, pads), _row(pad) | {"origin": origin}).first():
        _insert_writer(db, pad.id, writer)
    older = update(pads).where(pads.c.id == pad.id, pads.c.changed_at < pad.changed_at)
    db.execute(older.values(_row(pad) | {"rev": pads.c.rev + 1, "fixes": pads.c.fixes + 1}))
    notify(db, TOPIC, [pad.id])


def raise_revs(db: Connection, ids: Collection[str]) -> None:
    """Gives these pads a new revision, so that their readers hear of a change of pens."""
    changed = update(pads).where(pads.c.id.in_(ids))
    db.execute(changed.values(rev=pads.c.rev + 1, fixes=pads.c.fixes + 1))
    notify(db, TOPIC, ids)


def add_writer(db: Connection, pad: StoredPad, writer: Writer) -> bool:
    locked = update(pads).where(pads.c.id == pad.id, pads.c.rev == pad.rev).values(rev=pad.rev)
    is_current = db.execute(locked).rowcount == 1
    if is_current:
        _insert_writer(db, pad.id, writer)
    return is_current


def load(db: Connection, pad_id: str) -> tuple[StoredPad, list[Writer]] | None:
    row = db.execute(_PAD.where(pads.c.id == pad_id)).first()
    if row is None:
        return None
    writers = select(*pens.c[Writer._fields]).filter_by(pad_id=pad_id)
    return StoredPad._make(row), list(map(Writer._make, db.execute(writers)))


def save(db: Connection, pad: StoredPad, only_writer: Writer | None) -> bool:
    before = update(pads).where(pads.c.id == pad.id, pads.c.rev == pad.rev - 1)
    if not db.execute(before, _row(pad)).rowcount:
        return False
    if only_writer:
        db.execute(delete(pens).where(pens.c.pad_id == pad.id))
        _insert_writer(db, pad.id, only_writer)
    for saved in SAVED:
        saved(db, pad.id, pad.rev)
    notify(db, TOPIC, [pad.id])
    return True


def revisions(db: Connection, ids: Collection[str]) -> dict[str, int]:
    query = select(pads.c.id, pads.c.rev).where(pads.c.id.in_(ids))
    return {row.id: row.rev for row in db.execute(query)}


def of_device(db: Connection, device_hash: str) -> Sequence[str]:
    query = select(pads.c.id).join(pens).where(pens.c.device_hash == device_hash)
    return db.scalars(query.where(pads.c.origin.is_(None))).all()


def finished_on(db: Connection, device_hash: str, most: int) -> list[StoredPad]:
    own = pads.c.id.in_(select(pens.c.pad_id).where(pens.c.device_hash == device_hash))
    size = func.length(cast(pads.c.rows, Text)) + func.length(cast(pads.c.rules, Text))
    query = select(pads.c.id, size).where(own, pads.c.is_over).order_by(pads.c.changed_at.desc())
    sizes = dict(db.execute(query.limit(most)).all())
    so_far = zip(sizes, accumulate(sizes.values()), strict=True)
    ids = [pad_id for pad_id, total in so_far if total <= _MOST_COMPARED_BYTES]
    latest = _PAD.where(pads.c.id.in_(ids)).order_by(pads.c.changed_at.desc())
    return list(map(StoredPad._make, db.execute(latest)))


def unlist_pad(db: Connection, pad_id: str, device_hash: str) -> None:
    own = update(pens).where(pens.c.pad_id == pad_id, pens.c.device_hash == device_hash)
    is_copy = db.scalar(select(pads.c.origin).filter_by(id=pad_id))
    if db.execute(own.values(device_hash=None)).rowcount and is_copy:
        remove(db, [pad_id])  # nothing else says whose it is


def count_unfinished(db: Connection) -> int:
    return db.scalar(select(func.count()).where(~pads.c.is_over)) or 0


def remove(db: Connection, ids: Collection[str]) -> None:
    for column in (pens.c.pad_id, pads.c.id):
        db.execute(delete(column.table).where(column.in_(ids)))
    notify(db, TOPIC, ids)


def _insert_writer(db: Connection, pad_id: str, writer: Writer) -> None:
    db.execute(insert(pens), {"pad_id": pad_id, **writer._asdict()})


def _row(pad: StoredPad) -> dict[str, object]:
    return pad._asdict() | {"is_over": bool(pad.summary["winners"])}


class SqlPads(Queries):
    create_pad = writes(create)
    save_pad = writes(save)
    add_writer = writes(add_writer)
    load_pad = reads(load)
    pad_revisions = reads(revisions)
    pads_of = reads(of_device)
    finished_pads = reads(finished_on)
