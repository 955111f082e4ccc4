"""What is kept of records and reviews, on a server or on a device."""

from __future__ import annotations

from collections.abc import Collection, Mapping
from typing import Protocol

from barbu.coach.verdicts import DealReview


class ReviewStore(Protocol):
    async def keep_record(self, record_id: str, record: Mapping[str, object], /) -> None: ...
    async def find_record(self, record_id: str, /) -> object: ...
    async def keep_review(self, key: str, review: DealReview, /) -> DealReview:
        """Gives the review that is now stored under that key. Of two, the first stays."""

    async def find_reviews(self, keys: Collection[str], /) -> Mapping[str, DealReview]:
        """Finds reviews by their keys. A damaged one counts as missing."""
