"""The six digits that stand for a table, a pad or a night. No two of those have the same."""

from __future__ import annotations

import re
from collections.abc import Collection
from typing import Literal, NamedTuple

from sqlalchemy import Column, Connection, Float, String, Table, delete, select, update

from barbu.refusals import BusyError, NotFoundError
from barbu.service import tokens
from barbu.service.app import Caller
from barbu.service.sql.database import Database
from barbu.service.sql.schema import metadata
from barbu.service.sql.statements import insert_if_new

Kind = Literal["table", "pad", "night"]

_ATTEMPTS = 20  # at drawing a code that is free

codes = Table(
    "codes",
    metadata,
    Column("code", String, primary_key=True),
    Column("kind", String, nullable=False),
    Column("subject", String, nullable=False, index=True, unique=True),
    Column("asked_at", Float, nullable=False),
)


class Coded(NamedTuple):
    kind: Kind
    id: str


async def look_up(caller: Caller, typed: str, kinds: Collection[Kind]) -> Coded:
    """Finds what has this code, in which spaces and dashes do not count. Misses are rationed."""
    digits = re.sub(r"[\s.\-–]", "", typed)
    caller.spend("wrong_codes")  # first, so that guesses made all at once count too
    found = await caller.app[Database].read(find, digits) if tokens.could_be_code(digits) else None
    if found is None or found.kind not in kinds:
        raise NotFoundError("table.unknown_code")
    caller.spend("wrong_codes", -1)
    return found


def find(db: Connection, code: str) -> Coded | None:
    row = db.execute(select(codes.c.kind, codes.c.subject).filter_by(code=code)).first()
    return Coded._make(row) if row else None


def code_of(db: Connection, subject: str) -> str | None:
    found: str | None = db.scalar(select(codes.c.code).filter_by(subject=subject))
    return found


def claim(db: Connection, code: str, coded: Coded, now: float) -> bool:
    """Stores the code, unless it is taken or its subject has another, and says which."""
    row = {"code": code, "kind": coded.kind, "subject": coded.id, "asked_at": now}
    return db.execute(insert_if_new(db, codes), row).first() is not None


def give(db: Connection, coded: Coded, now: float) -> str:
    """Gives the subject's code, which is drawn if it has none, and begins its day afresh."""
    renewed = update(codes).filter_by(subject=coded.id).values(asked_at=now).returning(codes.c.code)
    for _ in range(_ATTEMPTS):
        if code := db.scalar(renewed):
            return str(code)
        claim(db, tokens.new_code(), coded, now)
    raise BusyError("limit.server_full")


def release(db: Connection, subjects: Collection[str]) -> None:
    db.execute(delete(codes).where(codes.c.subject.in_(subjects)))
