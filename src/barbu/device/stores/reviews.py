"""The `ReviewStore` of a device."""

from collections.abc import Collection, Mapping

from barbu.coach.verdicts import DealReview
from barbu.device.rows import Rows, Shelf


class DeviceReviews:
    def __init__(self, rows: Rows) -> None:
        records, self._reviews = Shelf(rows, "record/", object), Shelf(rows, "review/", DealReview)
        self.keep_record, self.find_record = records.add, records.find
        self.keep_review = self._reviews.add

    async def find_reviews(self, keys: Collection[str], /) -> Mapping[str, DealReview]:
        return {key: review for key in keys if (review := await self._reviews.find(key))}
