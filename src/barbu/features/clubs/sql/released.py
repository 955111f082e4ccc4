"""Turns the games of a club that is being deleted into ordinary ones."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from sqlalchemy import Connection, Select, bindparam, select, update

from barbu.features.clubs.sql.schema import club_games
from barbu.features.pads.sql import pads as stored_pads
from barbu.features.pads.sql.pads import pads, pens
from barbu.features.tables.sql import tables as stored_tables
from barbu.features.tables.sql.schema import tables
from barbu.service.people import Grant
from barbu.service.rights import may

_AT_ONCE = 500


def tables_of(db: Connection, club_id: str) -> set[str]:
    """Takes the club out of its tables' rooms, and of any rematch that is made meanwhile."""
    done: set[str] = set()
    while new := set(db.scalars(_ids(club_id, "table"))) - done:
        for ids in _in_batches(sorted(new)):
            stored_tables.lock(db, ids)
            found = db.execute(select(*tables.c["id", "company"]).where(tables.c.id.in_(ids)))
            rooms = [
                {"table": table_id, "company": room | {"club": None}}
                for table_id, room in found
                if isinstance(room, dict)
            ]
            if rooms:
                db.execute(update(tables).where(tables.c.id == bindparam("table")), rooms)
            stored_tables.raise_revs(db, ids)
        done |= new
    return done


def pads_of(db: Connection, club_id: str) -> None:
    """Deletes the pads that are on nobody's list. On the others, no pen starts to write again."""
    is_listed = select(pens.c.pad_id).filter_by(pad_id=pads.c.id, is_listed=True).exists()
    own = select(pads.c.id).where(pads.c.id.in_(_ids(club_id, "pad")))
    for ids in _in_batches(db.scalars(own.where(~is_listed)).all()):
        stored_pads.remove(db, ids)
    for pad_id in db.scalars(own).all():
        place = stored_pads.place_of(db, pad_id)
        for pen in place.pens:
            if not may("write", Grant(None, "token", pen.player, subject=pen.person), place):
                ended = update(pens).filter_by(pad_id=pad_id, person=pen.person)
                db.execute(ended.values(can_write=False))


def _ids(club_id: str, kind: str) -> Select[str]:
    return select(club_games.c.id).filter_by(club_id=club_id, kind=kind)


def _in_batches(ids: Sequence[str]) -> Iterator[Sequence[str]]:
    return (ids[first : first + _AT_ONCE] for first in range(0, len(ids), _AT_ONCE))
