"""The queries on players, their devices, and the grants that these have given."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any, Concatenate, ParamSpec, TypeVar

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
    bindparam,
    func,
    or_,
    select,
)

from barbu.refusals import PlayerChangedError
from barbu.service import tokens
from barbu.service.app import App
from barbu.service.people import Actor, Grant, PlayerId
from barbu.service.sql.database import Database, Queries
from barbu.service.sql.schema import metadata
from barbu.service.sql.statements import insert_if_new
from barbu.service.tokens import SecretHash

P = ParamSpec("P")
T = TypeVar("T")


def player_column(name: str = "player", **options: Any) -> Column[str]:
    """Makes a column that names a player. Its row follows them in a link, and goes with them."""
    return Column(name, String, ForeignKey("players.id", ondelete="CASCADE"), **options)


players = Table(
    "players",
    metadata,
    Column("id", String, primary_key=True),
    Column("settings", JSON, nullable=False),
    Column("seen_at", Float, nullable=False),
    # They can do nothing more, and the row goes once their games no longer name them.
    Column("is_deleted", Boolean, nullable=False, index=True),
)

# A device that has ended keeps a row with no player, so that its cookie stays refused.
devices = Table(
    "devices",
    metadata,
    Column("hash", String, primary_key=True),  # of its cookie
    player_column(index=True),
    Column("ended", String),
    Column("id", String, nullable=False),
    Column("name", String, nullable=False, default=""),
    Column("recovery", String),  # the hash of the recovery link that it opened
    Column("created_at", Float, nullable=False),
    Column("seen_at", Float, nullable=False),
    Column("has_older_tokens", Boolean, nullable=False, default=False),
)

grants = Table(
    "grants",
    metadata,
    Column("hash", String, primary_key=True),
    Column("kind", String, nullable=False),
    player_column(index=True),
    Column("device", String),
    Column("subject", String, nullable=False, index=True),
    Column("edition", Integer, nullable=False),
    Column("created_at", Float, nullable=False),
)

HOLDING_GRANTS = (
    select(*grants.c[Grant._fields])
    .outerjoin(devices, devices.c.hash == grants.c.device)
    .where(or_(grants.c.device.is_(None), devices.c.player == grants.c.player))
)
_FIND = HOLDING_GRANTS.where(grants.c.hash == bindparam("hash"))


def find_grant(db: Connection, secret_hash: SecretHash) -> Grant | None:
    row = db.execute(_FIND, {"hash": secret_hash}).first()
    return Grant._make(row) if row else None


def admit(
    db: Connection, actor: Actor | None, *others: PlayerId | None, alone: bool = False
) -> None:
    """Begins a write for somebody: it stores them if they are new, and the grants that they give.

    Until the commit, nobody can link, cut off or delete them. If that has happened since their
    request began, it refuses the write. It holds `others` too, and with `alone` keeps off all these
    players' other writes. Call it before locking any club, and lock clubs before tables and pads.
    """
    if actor is None:
        return
    by = actor.by
    if by.kind == "newcomer":
        add_player(db, actor.player, actor.now)
        if by.device:
            times = {"created_at": actor.now, "seen_at": actor.now}
            new = {"hash": by.device, "player": actor.player, "id": tokens.new_id(), **times}
            db.execute(insert_if_new(db, devices), new)
    hold(db, actor.player, *others, *(each.player for each in actor.given), alone=alone)
    if _player_behind(db, by) != actor.player:
        raise PlayerChangedError("player.gone")
    if actor.given:  # in order, so that two requests for the same tokens do not wait for each other
        db.execute(insert_if_new(db, grants), [each._asdict() for each in sorted(actor.given)])


def hold(db: Connection, *named: PlayerId | None, alone: bool = False) -> None:
    """Keeps these players as they are until the commit. Refuses if one is linked or deleted."""
    wanted = set(filter(None, named))
    found = select(players.c.id).where(players.c.id.in_(wanted), ~players.c.is_deleted)
    locking = found.order_by(players.c.id).with_for_update(read=not alone, key_share=alone)
    if set(db.scalars(locking)) != wanted:
        raise PlayerChangedError("player.gone")


def add_player(db: Connection, player: PlayerId, now: float) -> None:
    row = {"id": player, "settings": {}, "seen_at": now, "is_deleted": False}
    db.execute(insert_if_new(db, players), row)


async def write_as(
    app: App,
    actor: Actor,
    query: Callable[Concatenate[Connection, P], T],
    *args: P.args,
    **named: P.kwargs,
) -> T:
    """Runs a query in one transaction with `admit`."""

    def admitted(db: Connection) -> T:
        admit(db, actor)
        return query(db, *args, **named)

    return await app[Database].write(admitted)


def _player_behind(db: Connection, by: Grant) -> PlayerId | None:
    if by.hash is None:
        return by.player
    if by.hash == by.device:
        player: PlayerId | None = db.scalar(select(devices.c.player).filter_by(hash=by.hash))
        return player
    found = find_grant(db, by.hash)
    return found.player if found else None


class SqlGrants(Queries):
    async def find(self, token: str, /) -> Grant | None:
        return await self.database.read(find_grant, tokens.fingerprint(token))

    async def keep(self, actor: Actor, /) -> None:
        hashes = {each.hash for each in actor.given}
        stored = select(func.count()).where(grants.c.hash.in_(hashes))
        if hashes and await self.database.read(lambda db: db.scalar(stored)) != len(hashes):
            await self.database.write(admit, actor)
