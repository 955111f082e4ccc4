"""Uploaded records and reviews in a server's database."""

from __future__ import annotations

from collections.abc import Collection
from functools import partial
from typing import TypeVar

from sqlalchemy import Connection, delete

from barbu.coach.verdicts import DealReview
from barbu.service.sql.database import Queries, reads, writes
from barbu.service.sql.documents import documents_table, find_all, keep
from barbu.service.sql.rows import if_sound

T = TypeVar("T")

records = documents_table("records")  # uploaded for review
reviews = documents_table("reviews")  # by deal and seat; they can always be worked out again


def keep_record(db: Connection, record_id: str, record: object) -> None:
    keep(db, records, record_id, record)


def find_record(db: Connection, record_id: str) -> object:
    found = find_all(db, records, [record_id])
    return (found[record_id] or {}) if found else None  # a null is damaged, not missing


def find_results(db: Connection, keys: Collection[str], shape: type[T]) -> dict[str, T]:
    """Finds reviews, or other results of the bots' work. A damaged one counts as missing."""
    found = find_all(db, reviews, keys).items()
    return {key: sound for key, data in found if (sound := if_sound(shape, data, "review", key))}


def keep_result(db: Connection, key: str, result: T, shape: type[T]) -> T:
    """Stores a result unless there is one already, and gives the one that stays."""
    if earlier := find_results(db, [key], shape).get(key):
        return earlier
    db.execute(delete(reviews).where(reviews.c.id == key))  # in case it is damaged
    keep(db, reviews, key, result)
    return result


class SqlReviews(Queries):
    keep_record = writes(keep_record)
    find_record = reads(find_record)
    keep_review = writes(partial(keep_result, shape=DealReview))
    find_reviews = reads(partial(find_results, shape=DealReview))
