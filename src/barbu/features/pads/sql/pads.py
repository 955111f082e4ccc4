"""The queries on score pads. A pad is one row, which changes only together with its `rev`."""

from __future__ import annotations

from collections.abc import Callable, Collection, Sequence
from itertools import accumulate

from sqlalchemy import (
    JSON,
    Boolean,
    Column,
    ColumnElement,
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

from barbu.features.pads.store import StoredPad
from barbu.service.bus import Hook
from barbu.service.people import Actor, Pen, PlayerId
from barbu.service.rights import Place, may
from barbu.service.sql import codes
from barbu.service.sql.database import Queries, reads, writes
from barbu.service.sql.people import admit, player_column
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
    Column("person", String, primary_key=True, index=True),
    player_column(nullable=False, index=True),
    Column("is_keeper", Boolean, nullable=False),
    Column("is_listed", Boolean, nullable=False),
    Column("can_write", Boolean, nullable=False),
    player_column("sponsor", index=True),
)


TOPIC = "pad"

# Is given a pad before and after a write, and its writers.
SAVING: Hook[Callable[[Connection, StoredPad, StoredPad, Place], None]] = Hook()
# Adds what else decides who may write on a pad, and in a write holds that still.
PLACING: Hook[Callable[[Connection, str, Place], Place]] = Hook()

_MOST_COMPARED_BYTES = 1_500_000  # more than 200 ordinary pads come to

_PAD = select(*pads.c[StoredPad._fields])


def create(db: Connection, pad: StoredPad, pen: Pen, actor: Actor | None = None) -> None:
    admit(db, actor)
    db.execute(insert(pads), _row(pad))
    _insert_pen(db, pad.id, pen)


def keep_copy(db: Connection, pad: StoredPad, pen: Pen, origin: str) -> None:
    """Stores the copy of a pad that was finished on a device, unless a later one is there."""
    if db.execute(insert_if_new(db, pads), _row(pad) | {"origin": origin}).first():
        _insert_pen(db, pad.id, pen)
    older = update(pads).where(pads.c.id == pad.id, pads.c.changed_at < pad.changed_at)
    db.execute(older.values(_row(pad) | {"rev": pads.c.rev + 1, "fixes": pads.c.fixes + 1}))
    notify(db, TOPIC, [pad.id])


def raise_revs(db: Connection, ids: Collection[str]) -> None:
    """Gives these pads a new revision, so that their readers hear of a change."""
    changed = update(pads).where(pads.c.id.in_(ids))
    db.execute(changed.values(rev=pads.c.rev + 1, fixes=pads.c.fixes + 1))
    notify(db, TOPIC, ids)


def keep_pen(db: Connection, pad: StoredPad, pen: Pen, actor: Actor) -> bool:
    admit(db, actor, pen.sponsor)
    locked = update(pads).where(pads.c.id == pad.id, pads.c.rev == pad.rev).values(rev=pad.rev)
    if not db.execute(locked).rowcount:
        db.rollback()
        return False
    _insert_pen(db, pad.id, pen)
    list_by(db, pad.id, pen)
    return True


def list_by(db: Connection, pad_id: str, pen: Pen) -> None:
    """Puts the pad on the player's list by this pen, and by no other of theirs."""
    own = update(pens).filter_by(pad_id=pad_id, player=pen.player)
    db.execute(own.values(is_listed=pens.c.person == pen.person))


def load(db: Connection, pad_id: str) -> tuple[StoredPad, Place] | None:
    row = db.execute(_PAD.where(pads.c.id == pad_id)).first()
    return (StoredPad._make(row), place_of(db, pad_id)) if row else None


def place_of(db: Connection, pad_id: str) -> Place:
    found = db.execute(select(*pens.c[Pen._fields]).filter_by(pad_id=pad_id))
    place = Place(pens=list(map(Pen._make, found)))
    for add_facts in PLACING:
        place = add_facts(db, pad_id, place)
    return place


def save(db: Connection, pad: StoredPad, only_pen: Pen | None, actor: Actor) -> bool:
    admit(db, actor)
    place = place_of(db, pad.id)
    stored = _PAD.filter_by(id=pad.id, rev=pad.rev - 1)
    before = db.execute(stored.with_for_update(key_share=True)).first()
    if not before or not may("write", actor.by, place):
        db.rollback()
        return False
    db.execute(update(pads).filter_by(id=pad.id), _row(pad))
    if only_pen:
        db.execute(delete(pens).where(pens.c.pad_id == pad.id))
        _insert_pen(db, pad.id, only_pen)
    for saving in SAVING:
        saving(db, StoredPad._make(before), pad, place)
    notify(db, TOPIC, [pad.id])
    return True


def revisions(db: Connection, ids: Collection[str]) -> dict[str, int]:
    query = select(pads.c.id, pads.c.rev).where(pads.c.id.in_(ids))
    return {row.id: row.rev for row in db.execute(query)}


def of_player(db: Connection, player: PlayerId) -> Sequence[str]:
    query = select(pads.c.id).join(pens).where(listed_by(player))
    return db.scalars(query.where(pads.c.origin.is_(None))).all()


def finished_on(db: Connection, player: PlayerId, most: int) -> list[StoredPad]:
    own = pads.c.id.in_(select(pens.c.pad_id).where(listed_by(player)))
    size = func.length(cast(pads.c.rows, Text)) + func.length(cast(pads.c.rules, Text))
    query = select(pads.c.id, size).where(own, pads.c.is_over).order_by(pads.c.changed_at.desc())
    sizes = dict(db.execute(query.limit(most)).all())
    so_far = zip(sizes, accumulate(sizes.values()), strict=True)
    ids = [pad_id for pad_id, total in so_far if total <= _MOST_COMPARED_BYTES]
    latest = _PAD.where(pads.c.id.in_(ids)).order_by(pads.c.changed_at.desc())
    return list(map(StoredPad._make, db.execute(latest)))


def unlist_pad(db: Connection, pad_id: str, player: PlayerId) -> None:
    own = update(pens).where(pens.c.pad_id == pad_id, listed_by(player))
    is_copy = db.scalar(select(pads.c.origin).filter_by(id=pad_id))
    if db.execute(own.values(is_listed=False)).rowcount and is_copy:
        remove(db, [pad_id])  # its device sends it again if it is wanted


def count_unfinished(db: Connection) -> int:
    return db.scalar(select(func.count()).where(~pads.c.is_over)) or 0


def remove(db: Connection, ids: Collection[str]) -> None:
    for column in (pens.c.pad_id, pads.c.id):
        db.execute(delete(column.table).where(column.in_(ids)))
    codes.release(db, ids)
    notify(db, TOPIC, ids)


def listed_by(player: PlayerId) -> ColumnElement[bool]:
    return (pens.c.player == player) & pens.c.is_listed


def _insert_pen(db: Connection, pad_id: str, pen: Pen) -> None:
    db.execute(insert_if_new(db, pens), {"pad_id": pad_id, **pen._asdict()})


def _row(pad: StoredPad) -> dict[str, object]:
    return pad._asdict() | {"is_over": bool(pad.summary["winners"])}


class SqlPads(Queries):
    create_pad = writes(create)
    save_pad = writes(save)
    load_pad = reads(load)
    pad_revisions = reads(revisions)
    pads_of = reads(of_player)
    finished_pads = reads(finished_on)
