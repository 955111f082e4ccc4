"""The queries on reports, barred addresses, and the record of what the owner has done."""

from __future__ import annotations

import time
from typing import NamedTuple

from sqlalchemy import (
    Column,
    Connection,
    Float,
    Integer,
    String,
    Table,
    delete,
    func,
    insert,
    select,
    update,
)

from barbu.features.moderation.protocol import PlaceKind
from barbu.service import tokens
from barbu.service.people import PlayerId
from barbu.service.sql.people import player_column
from barbu.service.sql.schema import metadata
from barbu.service.sql.statements import insert_if_new

KEPT_DAYS = 90
MOST_REPORTS = 10_000

reports = Table(
    "reports",
    metadata,
    Column("id", String, primary_key=True),  # the same for the same words at the same place
    Column("kind", String, nullable=False),
    Column("place", String, nullable=False),
    Column("name", String, nullable=False),
    Column("line", String, nullable=False),  # empty if the name itself is reported
    player_column(index=True),  # whose words they are, where that is known
    Column("times", Integer, nullable=False),
    Column("reported_at", Float, nullable=False),
)

bars = Table(
    "bars",
    metadata,
    Column("network", String, primary_key=True),
    Column("until", Float, nullable=False),
)

# `barbu admin` is another process, so the servers put these into their logs.
admin_log = Table(
    "admin_log",
    metadata,
    Column("id", String, primary_key=True),
    Column("action", String, nullable=False),
    Column("at", Float, nullable=False),
)


class Report(NamedTuple):
    id: str
    kind: PlaceKind
    place: str
    name: str
    line: str
    player: PlayerId | None
    times: int
    reported_at: float


def keep_report(db: Connection, report: Report) -> bool:
    """Counts the report, and says whether it is the first of its kind."""
    again = update(reports).filter_by(id=report.id).values(reported_at=report.reported_at)
    if db.execute(again.values(times=reports.c.times + 1)).rowcount:
        return False
    latest = select(reports.c.id).order_by(reports.c.reported_at.desc()).limit(MOST_REPORTS - 1)
    db.execute(delete(reports).where(reports.c.id.not_in(latest.correlate(None))))
    db.execute(insert_if_new(db, reports), report._asdict())
    return True


def all_reports(db: Connection) -> list[Report]:
    """Gives the most reported first."""
    query = select(*reports.c[Report._fields]).order_by(
        reports.c.times.desc(), reports.c.reported_at.desc()
    )
    return list(map(Report._make, db.execute(query)))


def barred(db: Connection, now: float) -> dict[str, float]:
    """Says until when each barred address is so."""
    return dict(db.execute(select(bars).where(bars.c.until > now)).all())


def note(db: Connection, action: str) -> None:
    db.execute(insert(admin_log), {"id": tokens.new_id(), "action": action, "at": time.time()})


def has_notes(db: Connection) -> bool:
    return bool(db.scalar(select(func.count()).select_from(admin_log)))


def take_notes(db: Connection) -> list[str]:
    """Gives what the owner has done, in order, to only one of the processes that ask."""
    taken = db.execute(delete(admin_log).returning(*admin_log.c["at", "action"]))
    return [action for _, action in sorted(taken)]


def remove_old(db: Connection, now: float) -> None:
    db.execute(delete(reports).where(reports.c.reported_at < now - KEPT_DAYS * 24 * 3600))
    db.execute(delete(bars).where(bars.c.until < now))
