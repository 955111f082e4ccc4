"""Tables of JSON documents, each of which is written once under an id and then only read."""

from __future__ import annotations

import time
from collections.abc import Collection

from sqlalchemy import JSON, Column, Connection, Float, LargeBinary, String, Table, select

from barbu.service.sql.packing import pack, unpack
from barbu.service.sql.schema import metadata
from barbu.service.sql.statements import insert_if_new


def keep(db: Connection, kind: Table, document_id: str, data: object) -> None:
    db.execute(insert_if_new(db, kind), {"id": document_id, "at": time.time(), **columns(data)})


def columns(data: object) -> dict[str, object]:
    return {"data": None, "pack": pack(data)}


def find_all(db: Connection, kind: Table, ids: Collection[str]) -> dict[str, object]:
    found = db.execute(select(*kind.c["id", "data", "pack"]).where(kind.c.id.in_(ids)))
    return {id_: unpack(packed, data) for id_, data, packed in found}


def documents_table(name: str) -> Table:
    return Table(
        name,
        metadata,
        Column("id", String, primary_key=True),
        Column("data", JSON, nullable=False),
        Column("at", Float, nullable=False),
        Column("pack", LargeBinary),  # in place of `data`
    )
