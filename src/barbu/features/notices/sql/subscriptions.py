"""The queries on Web Push: subscriptions, and which turns have been told of."""

from __future__ import annotations

from collections.abc import Sequence

from sqlalchemy import (
    Column,
    Connection,
    Float,
    ForeignKey,
    Integer,
    String,
    Table,
    and_,
    bindparam,
    case,
    delete,
    exists,
    func,
    or_,
    select,
    update,
)

from barbu.features.notices.model.notice import Notice
from barbu.features.notices.protocol import PushSubscription
from barbu.features.notices.sql import keys
from barbu.features.tables.sql.rows import summary_from
from barbu.features.tables.sql.schema import LISTED, events, seats, sittings, tables
from barbu.service.sql.people import devices
from barbu.service.sql.schema import metadata
from barbu.service.sql.statements import insert_if_new
from barbu.service.tokens import SecretHash

# A row is a device's `PushSubscription`.
subscriptions = Table(
    "subscriptions",
    metadata,
    Column("device", String, ForeignKey("devices.hash", ondelete="CASCADE"), primary_key=True),
    Column("service", String, nullable=False),  # the entry of the server's list that allows it
    Column("endpoint", String, nullable=False, index=True, unique=True),
    Column("p256dh", String, nullable=False),
    Column("auth", String, nullable=False),
    Column("language", String, nullable=False),
    Column("site", String, nullable=False),
    Column("paused_until", Float, nullable=False),
    Column("seen_at", Float, nullable=False),
)

# A row is the latest turn at a table that a device has been, or is being, told of.
turn_notices = Table(
    "turn_notices",
    metadata,
    Column("table_id", String, primary_key=True),
    Column("device", String, ForeignKey("devices.hash", ondelete="CASCADE"), primary_key=True),
    Column("turn_seq", Integer, nullable=False),
    Column("tries", Integer, nullable=False),
    Column("rev", Integer, nullable=False),  # whoever raises it has the claim
    Column("send_at", Float),  # null once there is no more to do
)

LONGEST_PAUSE_SECONDS = 24 * 3600

_NOW = bindparam("now", type_=Float)
# A pause that would end later than this was set by a clock that has since been put back.
_LATEST = _NOW + 2 * LONGEST_PAUSE_SECONDS
_IS_THIS_TURN = turn_notices.c.turn_seq == tables.c.turn_seq
_SINCE = select(events.c.at).where(
    events.c.table_id == tables.c.id, events.c.seq == tables.c.turn_seq
)
_DUE = (
    select(
        *tables.c["id", "turn", "turn_seq"],
        func.coalesce(_SINCE.scalar_subquery(), 0),
        *tables.c["due_at", "summary"],
        seats.c.person,
        *subscriptions.c["device", "service", "endpoint"],
        *subscriptions.c["p256dh", "auth", "language", "site"],
        turn_notices.c.rev,
        case((_IS_THIS_TURN, turn_notices.c.tries), else_=0),
    )
    .select_from(LISTED)
    .join(devices, devices.c.player == sittings.c.player)
    .join(subscriptions, subscriptions.c.device == devices.c.hash)
    .outerjoin(
        turn_notices,
        and_(
            turn_notices.c.table_id == tables.c.id,
            turn_notices.c.device == subscriptions.c.device,
        ),
    )
    .where(
        tables.c.due_at > _NOW,
        seats.c.seat == tables.c.turn,
        subscriptions.c.service.in_(bindparam("services", expanding=True)),
        or_(subscriptions.c.paused_until <= _NOW, subscriptions.c.paused_until > _LATEST),
        or_(
            turn_notices.c.rev.is_(None),
            ~_IS_THIS_TURN,
            turn_notices.c.send_at <= _NOW,
            turn_notices.c.send_at > _LATEST,
        ),
    )
    .order_by(tables.c.due_at)
    .limit(bindparam("most"))
)


def is_subscribed(db: Connection, device: SecretHash) -> bool:
    return bool(db.scalar(select(exists().where(subscriptions.c.device == device))))


def keep(
    db: Connection,
    device: SecretHash,
    service: str,
    new: PushSubscription,
    now: float,
) -> None:
    """Replaces the device's last, and one with this endpoint whose browser has lost its cookie."""
    is_own = subscriptions.c.device == device
    is_same = subscriptions.c.endpoint == new["endpoint"]
    db.execute(delete(subscriptions).where(is_own | is_same, ~(is_own & is_same)))
    row = {**new, "service": service, "seen_at": now}
    if not db.execute(update(subscriptions).where(is_own).values(row)).rowcount:
        row |= {"device": device, "paused_until": 0}
        db.execute(insert_if_new(db, subscriptions), row)


def remove(db: Connection, /, **which: str) -> None:
    """Deletes a subscription. Its claims run out, so that its successor is told instead."""
    db.execute(delete(subscriptions).filter_by(**which))


def commonest_site(db: Connection) -> str:
    """Gives the `site` that most subscriptions name, or "" if there are none."""
    site = subscriptions.c.site
    commonest = select(site).group_by(site).order_by(func.count().desc(), site).limit(1)
    return db.scalar(commonest) or ""


def due(db: Connection, services: Sequence[str], now: float, most: int) -> list[Notice]:
    """Gives the notices that are to be sent now, those with the nearest deadline first."""
    found = map(Notice._make, db.execute(_DUE, {"services": services, "now": now, "most": most}))
    return [each._replace(summary=summary_from(each.table_id, each.summary)) for each in found]


def claim(db: Connection, notices: Sequence[Notice], until: float) -> list[Notice]:
    """Claims and gives the notices that no other process has touched since they were read."""
    return [
        each._replace(rev=(each.rev or 0) + 1)
        for each in sorted(notices, key=_row_key)
        if _change(db, each, until, each.tries + 1)
    ]


def put_off(db: Connection, notices: Sequence[Notice], until: float) -> None:
    for each in sorted(notices, key=_row_key):
        _change(db, each, until, each.tries)


def settle(
    db: Connection, notice: Notice, retry_at: float | None, pauses_device: bool = False
) -> None:
    """Notes a try. A device that is paused gets no notice of any table until `retry_at`."""
    if pauses_device:
        own = update(subscriptions).filter_by(endpoint=notice.endpoint)
        db.execute(own.values(paused_until=retry_at))
    _change(db, notice, retry_at, notice.tries + 1)


def remove_old(db: Connection, now: float, cookie_seconds: float) -> None:
    """Removes the notices of past turns, the subscriptions of expired cookies, and old tokens."""
    is_current = exists().where(tables.c.id == turn_notices.c.table_id, _IS_THIS_TURN)
    db.execute(delete(turn_notices).where(~is_current))
    is_old = subscriptions.c.seen_at < now - cookie_seconds
    db.execute(delete(subscriptions).where(is_old))
    keys.remove_unused_tokens(db, now)


def _row_key(notice: Notice) -> tuple[str, str]:
    """Rows are locked in this order, so that no two processes wait for each other."""
    return notice.table_id, notice.device


def _change(db: Connection, notice: Notice, send_at: float | None, tries: int) -> bool:
    own = {"table_id": notice.table_id, "device": notice.device}
    row = {"turn_seq": notice.seq, "send_at": send_at, "tries": tries, "rev": (notice.rev or 0) + 1}
    if notice.rev is None:
        new = {**row, **own}
        return bool(db.execute(insert_if_new(db, turn_notices), new).first())
    known = update(turn_notices).filter_by(**own, rev=notice.rev)
    return bool(db.execute(known.values(row)).rowcount)
