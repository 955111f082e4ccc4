"""The queries on what signs notices: the server's key, and its token for each push service."""

from __future__ import annotations

import json

from sqlalchemy import Column, Connection, String, Table, delete, select, update

from barbu.service.sql.schema import metadata
from barbu.service.sql.statements import insert_if_new

server_keys = Table(
    "server_keys",
    metadata,
    Column("id", String, primary_key=True),
    Column("key", String, nullable=False),
)

KEY = "vapid"  # the id of the server's private key
PREFIX = "token "  # the id of a token is this and the service's origin
_UNUSED_TOKEN_SECONDS = 30 * 24 * 3600


def find(db: Connection, row_id: str) -> str | None:
    found: str | None = db.scalar(select(server_keys.c.key).filter_by(id=row_id))
    return found


def replace(db: Connection, row_id: str, old: str | None, new: str) -> str:
    """Stores `new` unless another process has replaced `old` first, and gives the stored one."""
    db.execute(insert_if_new(db, server_keys), {"id": row_id, "key": new})
    db.execute(update(server_keys).filter_by(id=row_id, key=old).values(key=new))
    return find(db, row_id) or new


def remove_unused_tokens(db: Connection, now: float) -> None:
    tokens = select(server_keys).where(server_keys.c.id.startswith(PREFIX))
    for row_id, text in db.execute(tokens).all():
        if json.loads(text)["signed_at"] < now - _UNUSED_TOKEN_SECONDS:
            db.execute(delete(server_keys).filter_by(id=row_id, key=text))
