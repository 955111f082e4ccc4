"""The queries on tables. Each takes a connection from `Database.read` or `Database.write`."""

from __future__ import annotations

import time
from collections.abc import Callable, Collection, Mapping, Sequence
from contextlib import suppress

from sqlalchemy import (
    ColumnElement,
    Connection,
    bindparam,
    delete,
    exists,
    func,
    insert,
    select,
    update,
)

from barbu.features.tables.model.anonymity import namesakes
from barbu.features.tables.model.events import Logged, Started
from barbu.features.tables.model.room import Room, Seat
from barbu.features.tables.model.seating import handed_over
from barbu.features.tables.model.timers import Turn
from barbu.features.tables.protocol import TableSummary
from barbu.features.tables.sql.rows import (
    appended_columns,
    events_from,
    log_columns,
    room_columns,
    room_from,
    summary_from,
)
from barbu.features.tables.sql.schema import LISTED, events, seats, sittings, tables
from barbu.features.tables.store import ExtraSql, StoredTable, TableChange, TableToCreate, Version
from barbu.refusals import DamagedError
from barbu.service.bus import Hook
from barbu.service.damage import decoding, require
from barbu.service.people import Person, PlayerId, Sitting
from barbu.service.sql import codes
from barbu.service.sql.people import admit
from barbu.service.sql.statements import insert_if_new, notify, write_rows

TOPIC = "table"

CREATED: Hook[Callable[[Connection, str, Room, float], None]] = Hook()  # with its id and the time
STARTED: Hook[Callable[[Connection, str, Room], None]] = Hook()  # once the first hands are dealt
# Is given a table's id and its new room, and the players who have just come by a seat there.
CHANGED: Hook[Callable[[Connection, str, Room, Collection[PlayerId]], None]] = Hook()
REMOVING: Hook[Callable[[Connection, Collection[str]], None]] = Hook()

LAST_EVENT = select().where(events.c.table_id == tables.c.id).order_by(events.c.seq.desc()).limit(1)
_VERSIONS = select(
    tables.c.id,
    tables.c.rev,
    func.coalesce(LAST_EVENT.add_columns(events.c.seq).scalar_subquery(), -1),
    tables.c.company_at,
    LAST_EVENT.add_columns(events.c.at).scalar_subquery(),
).where(tables.c.id.in_(bindparam("ids", expanding=True)))
_TURN = {"id": "text", "seat": "int", "seq": "int", "due_at": "float8"}
_SET_TURNS = """
    UPDATE tables SET turn = given.seat, turn_seq = given.seq, due_at = given.due_at
    FROM {given} WHERE tables.id = given.id"""


def create(db: Connection, new: TableToCreate, extra: ExtraSql | None = None) -> bool:
    version, rules, room, log = new.table
    admit(db, new.actor, *(each.player for each in namesakes(room).values()))
    row = _room_row(room, version, new.turn) | summary_row(new.summary, version.room_at)
    row |= {"id": new.id, "rules": rules, "created_at": version.room_at, "size": new.size}
    is_new = db.execute(insert_if_new(db, tables), row).first() is not None
    coded = codes.Coded("table", new.id)
    is_new = is_new and (not room.code or codes.claim(db, room.code, coded, version.room_at))
    if not is_new or (extra and extra(db, new.id) is False):
        db.rollback()
        return False
    _insert_people(db, new.id, room)
    at = version.event_at
    rows = log_columns(log, [at] * len(log))
    db.execute(insert(events), [{"table_id": new.id} | each for each in rows])
    for created in CREATED:
        created(db, new.id, room, at)
    for started in () if new.summary["is_waiting"] else STARTED:
        started(db, new.id, room)
    return True


def set_turns(db: Connection, turns: Mapping[str, Turn]) -> None:
    if turns:
        write_rows(db, _SET_TURNS, _TURN, [(id_, *turn) for id_, turn in turns.items()])


def overdue(db: Connection, now: float, most: int) -> list[str]:
    """Lists the slow games whose time is up, the longest overdue first."""
    query = select(tables.c.id).where(tables.c.due_at <= now).order_by(tables.c.due_at)
    return list(db.scalars(query.limit(most)))


def change(db: Connection, wanted: TableChange) -> bool:
    """Stores a change to the room, with any event. A move alone goes through `Appender`."""
    table_id, before, after, log, room, summary, extra, turn, actor = wanted
    assert room
    admit(db, actor)
    if callable(extra):
        extra(db, table_id)
    is_current = lock_if_unchanged(db, table_id, before)
    if not is_current or (isinstance(extra, TableToCreate) and not create(db, extra)):
        db.rollback()
        return False
    row = _room_row(room, after, turn) | (summary_row(summary, after.room_at) if summary else {})
    update_row(db, table_id, row)
    if log:
        place = {"table_id": table_id, "seq": after.seq, "at": after.event_at}
        db.execute(insert(events), place | appended_columns(log))
    for started in STARTED if log and isinstance(log[0], Started) else ():
        started(db, table_id, room)
    _replace_people(db, table_id, room)
    notify(db, TOPIC, [table_id])
    return True


def rewrite(db: Connection, table_id: str, changed: Callable[[Room], Room]) -> None:
    """Changes a locked table's room without replaying its game. Raises if it is damaged."""
    room = changed(room_of(db, table_id))
    row = room_columns(room)
    data = db.scalar(select(tables.c.summary).filter_by(id=table_id))
    summary = summary_from(table_id, data)
    names = {"players": [seat.name for seat in room.seats], "people": room.people}
    update_row(db, table_id, row | {"summary": {**summary, **names} if summary else {}})
    _replace_people(db, table_id, room)
    raise_revs(db, [table_id])


def lock_if_unchanged(db: Connection, table_id: str, known: Version) -> bool:
    """Keeps other writers off until the transaction ends, and says whether none came first."""
    lock(db, [table_id])
    return versions(db, [table_id]).get(table_id) == known


def mend_summary(db: Connection, table_id: str, known: Version, summary: TableSummary) -> None:
    if lock_if_unchanged(db, table_id, known):
        update_row(db, table_id, summary_row(summary, known.event_at))


def mend_turn(db: Connection, table_id: str, known: Version, turn: Turn) -> None:
    if lock_if_unchanged(db, table_id, known):
        set_turns(db, {table_id: turn})


def unlist(db: Connection, table_id: str, player: PlayerId) -> None:
    """Takes a table off a player's list without reading it, so it may be damaged."""
    lock(db, [table_id])
    own = update(sittings).filter_by(table_id=table_id, player=player)
    if db.execute(own.values(is_listed=False)).rowcount:
        raise_revs(db, [table_id])


def load(db: Connection, table_id: str, known: Version | None) -> StoredTable | None:
    now = versions(db, [table_id]).get(table_id)
    if now is None:
        return None
    room = room_of(db, table_id)
    if known:
        event_at = db.scalar(select(events.c.at).filter_by(table_id=table_id, seq=known.seq))
        with decoding("table", table_id):
            has_room = now.rev > known.rev or (now.rev, now.room_at) == (known.rev, known.room_at)
        if has_room and event_at == known.event_at:
            return StoredTable(now, None, room, events_between(db, table_id, known.seq, now.seq))
    rules = db.scalar(select(tables.c.rules).where(tables.c.id == table_id))
    return StoredTable(now, rules or {}, room, events_between(db, table_id, -1, now.seq))


def events_between(db: Connection, table_id: str, after: int, last: int) -> list[Logged]:
    own = select().where(events.c.table_id == table_id).order_by(events.c.seq)
    # A row of many events may begin before `after`, or end past `last`.
    end = db.scalar(own.add_columns(events.c.seq).where(events.c.seq >= last).limit(1))
    query = own.add_columns(*events.c["seq", "kind", "data", "pack"])
    found = db.execute(query.where(events.c.seq.between(after + 1, end or last))).all()
    log: list[Logged] = []
    with decoding("table", table_id):
        require(found or after >= 0)
        for seq, *columns in found:
            run, wanted = events_from(*columns), seq - after - len(log)
            require(len(run) == wanted or (len(run) > wanted and not log and after >= 0))
            log += run[-wanted:]
    return log[: last - after]


def versions(db: Connection, ids: Collection[str]) -> dict[str, Version]:
    return {id_: Version(*rest) for id_, *rest in db.execute(_VERSIONS, {"ids": list(ids)})}


def give_code(db: Connection, table_id: str, now: float) -> str:
    raise_revs(db, [table_id])
    return codes.give(db, codes.Coded("table", table_id), now)


def of_player(db: Connection, player: PlayerId) -> Sequence[str]:
    own = select(tables.c.id).select_from(LISTED).where(sittings.c.player == player)
    return db.scalars(own.where(tables.c.origin.is_(None))).all()


def with_requests(db: Connection, player: PlayerId, since: float, most: int) -> list[str]:
    """Finds the player's tables at which a seat has been asked for, the latest first.

    A game that is over counts only if its room has changed since that time.
    """
    others = sittings.alias()
    is_seated = exists().where(seats.c.table_id == tables.c.id, seats.c.person == others.c.person)
    has_guest = exists().where(
        others.c.table_id == tables.c.id,
        others.c.parting.is_(None),
        others.c.left_seat.is_(None),
        ~is_seated.correlate(tables, others),
    )
    own = select(sittings.c.table_id).filter_by(player=player, is_listed=True, parting=None)
    is_current = ~tables.c.is_over | (tables.c.company_at > since)
    query = select(tables.c.id).where(tables.c.id.in_(own), is_current, has_guest)
    found = []
    for table_id in db.scalars(query.order_by(tables.c.company_at.desc()).limit(most)).all():
        with suppress(DamagedError):
            if any(g.seat is not None or g.outcome for g in room_of(db, table_id).guests):
                found.append(table_id)
    return found


def count_unfinished(db: Connection) -> int:
    return db.scalar(select(func.count()).where(~tables.c.is_over)) or 0


def remove(db: Connection, ids: Collection[str]) -> None:
    for removing in REMOVING:
        removing(db, ids)
    for column in (events.c.table_id, seats.c.table_id, sittings.c.table_id, tables.c.id):
        db.execute(delete(column.table).where(column.in_(ids)))
    codes.release(db, ids)
    notify(db, TOPIC, ids)


def hand_over(
    db: Connection, person: Person, successor: Sitting, but_at: str = "", is_announced: bool = False
) -> set[str]:
    """Gives every seat of the person's to their successor, and says at which tables."""

    def changed(room: Room) -> Room:
        new = handed_over(room, person, successor)
        return new.with_line("let_in", room.seat_of(person)) if is_announced else new

    ids = lock_where(db, sittings.c.person == person) - {but_at}
    seated = select(seats.c.table_id).where(seats.c.table_id.in_(ids), seats.c.person == person)
    for table_id in (ids := set(db.scalars(seated))):
        with suppress(DamagedError):
            rewrite(db, table_id, changed)
    return ids


def lock_where(db: Connection, *which: ColumnElement[bool]) -> set[str]:
    """Locks the tables of those sittings, with any rematch that is made while this waits."""
    locked: set[str] = set()
    while new := set(db.scalars(select(sittings.c.table_id).where(*which))) - locked:
        lock(db, new)
        locked |= new
    return locked


def lock(db: Connection, ids: Collection[str]) -> None:
    """Locks tables in the order of their ids, so that two processes cannot wait for each other."""
    if db.dialect.name == "postgresql":  # a writer has the whole of SQLite to itself
        found = select(tables.c.id).where(tables.c.id.in_(ids)).order_by(tables.c.id.collate("C"))
        db.execute(found.with_for_update(key_share=True))


def room_of(db: Connection, table_id: str) -> Room:
    own_code = select(codes.codes.c.code).filter_by(subject=table_id).scalar_subquery()
    data, code = db.execute(select(tables.c.company, own_code).filter_by(id=table_id)).one()
    query = select(*seats.c[Seat._fields]).filter_by(table_id=table_id).order_by(seats.c.seat)
    seated = tuple(map(Seat._make, db.execute(query)))
    query = select(*sittings.c[Sitting._fields]).filter_by(table_id=table_id)
    known = tuple(map(Sitting._make, db.execute(query.order_by(sittings.c.person))))
    with decoding("table", table_id):
        return room_from(data, seats=seated, sittings=known, code=code)


def update_row(db: Connection, table_id: str, row: dict[str, object]) -> None:
    db.execute(update(tables).where(tables.c.id == table_id), row)


def raise_revs(db: Connection, ids: Collection[str]) -> None:
    """Marks rooms that were changed by SQL alone, so that copies in memory are read again."""
    changed = update(tables).where(tables.c.id.in_(ids))
    db.execute(changed.values(rev=tables.c.rev + 1, company_at=time.time()))
    notify(db, TOPIC, ids)


def _replace_people(db: Connection, table_id: str, room: Room) -> None:
    before = set(db.scalars(delete(seats).filter_by(table_id=table_id).returning(seats.c.person)))
    db.execute(delete(sittings).filter_by(table_id=table_id))
    _insert_people(db, table_id, room)
    arrived = (room.player_at(n) for n in room.people if room.seats[n].person not in before)
    players = set(filter(None, arrived))
    for changed in CHANGED:
        changed(db, table_id, room, players)


def _insert_people(db: Connection, table_id: str, room: Room) -> None:
    here = {"table_id": table_id}
    db.execute(
        insert(seats), [{**here, "seat": n, **s._asdict()} for n, s in enumerate(room.seats)]
    )
    if room.sittings:
        db.execute(insert(sittings), [here | each._asdict() for each in room.sittings])


def _room_row(room: Room, version: Version, turn: Turn | None) -> dict[str, object]:
    seat, seq, due_at = turn or Turn()
    row = room_columns(room) | {"rev": version.rev, "company_at": version.room_at}
    return row | {"turn": seat, "turn_seq": seq, "due_at": due_at}


def summary_row(summary: TableSummary, at: float) -> dict[str, object]:
    flags = {"is_over": bool(summary["winners"]), "is_practice": summary["occasion"] == "practice"}
    return {"summary": summary, "summary_at": at, **flags}
