"""The queries on what signs notices: the server's key, and its token for each push service."""

from __future__ import annotations

import json
from typing import NamedTuple

from sqlalchemy import Connection, delete, func, select, update

from barbu.features.notices.sql.schema import server_keys, subscriptions
from barbu.service.sql.statements import insert_if_new

_KEY = "vapid"
_PREFIX = "token "  # a token's id is this and the service's origin
_UNUSED_TOKEN_SECONDS = 30 * 24 * 3600


class Token(NamedTuple):
    header: str  # the value of `Authorization`
    contact: str
    signed_at: float
    refused_contact: str | None  # the contact in the last token that this service refused


def find_key(db: Connection, row_id: str = _KEY) -> str | None:
    found: str | None = db.scalar(select(server_keys.c.key).filter_by(id=row_id))
    return found


def keep_key(db: Connection, key: str) -> str:
    """Stores the key unless another process has stored one first, and returns the stored one."""
    db.execute(insert_if_new(db, server_keys), {"id": _KEY, "key": key})
    return find_key(db) or key


def find_token(db: Connection, origin: str) -> Token | None:
    text = find_key(db, _PREFIX + origin)
    return Token(**json.loads(text)) if text else None


def replace_token(db: Connection, origin: str, old: Token | None, new: Token) -> Token:
    """Stores `new` unless another process has replaced `old` first, and returns the stored one."""
    row = {"id": _PREFIX + origin, "key": json.dumps(new._asdict())}
    if old is None:
        db.execute(insert_if_new(db, server_keys), row)
    else:
        unchanged = update(server_keys).filter_by(id=row["id"], key=json.dumps(old._asdict()))
        db.execute(unchanged.values(key=row["key"]))
    return find_token(db, origin) or new


def remove_unused_tokens(db: Connection, now: float) -> None:
    tokens = select(server_keys).where(server_keys.c.id.startswith(_PREFIX))
    for row_id, text in db.execute(tokens).all():
        if json.loads(text)["signed_at"] < now - _UNUSED_TOKEN_SECONDS:
            db.execute(delete(server_keys).filter_by(id=row_id, key=text))


def commonest_site(db: Connection) -> str:
    """Returns the `site` that most subscriptions name, or "" if there are none."""
    site = subscriptions.c.site
    commonest = select(site).group_by(site).order_by(func.count().desc(), site).limit(1)
    return db.scalar(commonest) or ""
