"""Tables of JSON documents, each of which is written once under an id and then only read."""

from __future__ import annotations

import time
from collections.abc import Collection

from sqlalchemy import JSON, Column, Connection, Float, String, Table, select

from barbu.service.sql.schema import metadata
from barbu.service.sql.statements import insert_if_new


def keep(db: Connection, kind: Table, document_id: str, data: object) -> None:
    db.execute(insert_if_new(db, kind), {"id": document_id, "data": data, "at": time.time()})


def find_all(db: Connection, kind: Table, ids: Collection[str]) -> dict[str, object]:
    query = select(kind.c.id, kind.c.data).where(kind.c.id.in_(ids))
    return {row.id: row.data for row in db.execute(query)}


def documents_table(name: str) -> Table:
    return Table(
        name,
        metadata,
        Column("id", String, primary_key=True),
        Column("data", JSON, nullable=False),
        Column("at", Float, nullable=False),
    )
