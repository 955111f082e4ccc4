"""What is written once under an id, and only read from then on: records, reviews and contests."""

from __future__ import annotations

import time
from collections.abc import Collection
from typing import Any

from sqlalchemy import Connection, Table, delete, select

from barbu.server.storage.database import insert_if_new


def keep(db: Connection, kind: Table, document_id: str, data: Any) -> Any:
    """Gives what is stored, which is another writer's if they came first."""
    db.execute(insert_if_new(db, kind), {"id": document_id, "data": data, "at": time.time()})
    return find_all(db, kind, [document_id])[document_id]


def replace(db: Connection, kind: Table, document_id: str, data: Any) -> Any:
    """For one that is damaged."""
    db.execute(delete(kind).where(kind.c.id == document_id))
    return keep(db, kind, document_id, data)


def find_all(db: Connection, kind: Table, ids: Collection[str]) -> dict[str, Any]:
    query = select(kind.c.id, kind.c.data).where(kind.c.id.in_(ids))
    return {row.id: row.data for row in db.execute(query)}
