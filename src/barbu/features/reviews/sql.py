"""Uploaded records and reviews in a server's database."""

from __future__ import annotations

from collections.abc import Collection, Mapping
from typing import TypeVar

from sqlalchemy import (
    Connection,
    delete,
)

from barbu.coach.verdicts import DealReview
from barbu.service.sql.database import Queries, reads, writes
from barbu.service.sql.documents import documents_table, find_all, keep
from barbu.service.sql.rows import if_sound

records = documents_table("records")  # uploaded for review

reviews = documents_table("reviews")  # by deal and seat; they can always be worked out again


T = TypeVar("T")


def keep_record(db: Connection, record_id: str, record: Mapping[str, object]) -> None:
    keep(db, records, record_id, record)


def find_record(db: Connection, record_id: str) -> object:
    found = find_all(db, records, [record_id])
    return (found[record_id] or {}) if found else None  # a null is damaged, not missing


def keep_review(db: Connection, key: str, review: DealReview) -> DealReview:
    return keep_result(db, DealReview, key, review)


def find_reviews(db: Connection, keys: Collection[str]) -> dict[str, DealReview]:
    return find_results(db, DealReview, keys)


def find_results(db: Connection, shape: type[T], keys: Collection[str]) -> dict[str, T]:
    found = find_all(db, reviews, keys).items()
    return {key: sound for key, data in found if (sound := if_sound(shape, data, "review", key))}


def keep_result(db: Connection, shape: type[T], key: str, result: T) -> T:
    if earlier := find_results(db, shape, [key]).get(key):
        return earlier
    db.execute(delete(reviews).where(reviews.c.id == key))  # in case it is damaged
    keep(db, reviews, key, result)
    return result


class SqlReviews(Queries):
    keep_record = writes(keep_record)
    find_record = reads(find_record)
    keep_review = writes(keep_review)
    find_reviews = reads(find_reviews)
