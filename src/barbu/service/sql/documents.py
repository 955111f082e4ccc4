"""What is written once under an id, and only read from then on: records and reviews."""

from __future__ import annotations

import time
from collections.abc import Collection, Mapping
from typing import TypeVar

from sqlalchemy import Connection, Table, delete, select

from barbu.coach.verdicts import DealReview
from barbu.features.reviews.protocol import ExpertsResult
from barbu.server.database.schema import records, reviews
from barbu.service.sql.rows import if_sound
from barbu.service.sql.statements import insert_if_new

T = TypeVar("T")


def keep(db: Connection, kind: Table, document_id: str, data: object) -> None:
    db.execute(insert_if_new(db, kind), {"id": document_id, "data": data, "at": time.time()})


def find_all(db: Connection, kind: Table, ids: Collection[str]) -> dict[str, object]:
    query = select(kind.c.id, kind.c.data).where(kind.c.id.in_(ids))
    return {row.id: row.data for row in db.execute(query)}


def keep_record(db: Connection, record_id: str, record: Mapping[str, object]) -> None:
    keep(db, records, record_id, record)


def find_record(db: Connection, record_id: str) -> object:
    found = find_all(db, records, [record_id])
    return (found[record_id] or {}) if found else None  # a null is damaged, not missing


def keep_review(db: Connection, key: str, review: DealReview) -> DealReview:
    return _keep_result(db, DealReview, key, review)


def find_reviews(db: Connection, keys: Collection[str]) -> dict[str, DealReview]:
    return _find_results(db, DealReview, keys)


def keep_experts_result(db: Connection, key: str, result: ExpertsResult) -> ExpertsResult:
    return _keep_result(db, ExpertsResult, key, result)


def find_experts_result(db: Connection, key: str) -> ExpertsResult | None:
    return _find_results(db, ExpertsResult, [key]).get(key)


def _find_results(db: Connection, shape: type[T], keys: Collection[str]) -> dict[str, T]:
    found = find_all(db, reviews, keys).items()
    return {key: sound for key, data in found if (sound := if_sound(shape, data, "review", key))}


def _keep_result(db: Connection, shape: type[T], key: str, result: T) -> T:
    if earlier := _find_results(db, shape, [key]).get(key):
        return earlier
    db.execute(delete(reviews).where(reviews.c.id == key))  # in case it is damaged
    keep(db, reviews, key, result)
    return result
