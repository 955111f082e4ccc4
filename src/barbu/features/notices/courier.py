"""One notice's request to a push service, and what the answer means. Slow to import."""

from __future__ import annotations

import asyncio
import hashlib
import logging
import math
import re
from contextlib import aclosing, suppress
from datetime import UTC
from email.utils import parsedate_to_datetime
from typing import NamedTuple

import httpx2

from barbu.features.notices import sealing, tokens
from barbu.features.notices.model import hosts, sites
from barbu.features.notices.model.notice import message_for
from barbu.features.notices.sql.subscriptions import LONGEST_PAUSE_SECONDS, Notice, Outcome
from barbu.service.sql.database import Database

_ANSWER_SECONDS = 10
_LONGEST_TTL_SECONDS = 28 * 24 * 3600  # Google's limit, which is the lowest
_FIRST_RETRY_SECONDS = 60
_LONGEST_RETRY_SECONDS = 3600
_MOST_UNAUTHORISED_TRIES = 9  # which take three hours, and so outlast the token that was refused
# How Apple, Google and Mozilla say that a subscription was made for another server key.
_OTHER_KEY = re.compile("VapidPkHashMismatch|do not correspond|public key mismatch", re.IGNORECASE)
# Apple's name for a refusal, or Mozilla's number. The rest of an answer is not logged, since it
# could repeat the endpoint, which is the device's secret.
_CAUSE = re.compile(r'"(?:reason|errno)": ?"?(\w{1,40})')

logger = logging.getLogger("barbu.server")


class _Answer(NamedTuple):
    status: int
    headers: httpx2.Headers
    text: str  # the start of a refusal's body

    @property
    def is_throttled(self) -> bool:
        """Microsoft says so with 406, or with a header on a reply that otherwise means success."""
        return self.status in (406, 429) or "throttled" in self.headers.get("X-WNS-Status", "")


class Courier:
    def __init__(self, database: Database, public_url: str | None) -> None:
        self._database, self._public_url = database, public_url
        self._client = httpx2.AsyncClient(
            follow_redirects=False, timeout=None, limits=httpx2.Limits(max_connections=None)
        )

    async def close(self) -> None:
        await self._client.aclose()

    async def deliver(self, notice: Notice, key: str, now: float) -> Outcome:
        if not hosts.service_of(notice.endpoint, [notice.service]):  # the row has been edited
            return Outcome(is_gone=True)
        origin = hosts.origin_of(notice.endpoint) or ""
        token = await tokens.token_for(self._database, origin, key, self._public_url, now)
        try:
            answer = await self._post(notice, token.header, now)
        except (httpx2.HTTPError, TimeoutError) as error:
            logger.warning("%s did not take a notice (%s)", origin, type(error).__name__)
            return Outcome(retry_at=now + _backoff(notice))
        if answer.status in (404, 410) or _OTHER_KEY.search(answer.text):
            return Outcome(is_gone=True)
        if answer.status >= 300 or answer.is_throttled:
            causes = ", ".join([f"status {answer.status}", *_CAUSE.findall(answer.text)[:1]])
            logger.warning("%s did not take a notice (%s)", origin, causes)
        if "BadJwtToken" in answer.text:
            await tokens.note_refusal(self._database, origin, token)
        return _outcome(answer, notice, now)

    async def _post(self, notice: Notice, authorization: str, now: float) -> _Answer:
        # Microsoft refuses a TTL of 0.
        ttl = min(max(math.floor(notice.due_at - now), 1), _LONGEST_TTL_SECONDS)
        headers = {
            "Authorization": authorization,
            "Content-Encoding": "aes128gcm",
            "Content-Type": "application/octet-stream",
            "TTL": str(ttl),
            # A later turn's replaces one that is still waiting. The service does not learn the id.
            "Topic": hashlib.sha256(notice.table_id.encode()).hexdigest()[:32],
            "Urgency": "high",  # anything less waits until an idle Android phone leaves Doze
        }
        message = message_for(notice, sites.origin_of(notice.site, self._public_url))
        body = sealing.encrypt(message, notice.p256dh, notice.auth)
        async with (
            asyncio.timeout(_ANSWER_SECONDS),
            self._client.stream("POST", notice.endpoint, content=body, headers=headers) as got,
            aclosing(got.aiter_text(1000)) as pieces,  # type: ignore[type-var]
        ):
            text = await anext(pieces, "") if got.is_client_error else ""
            return _Answer(got.status_code, got.headers, text)


def _outcome(answer: _Answer, notice: Notice, now: float) -> Outcome:
    may_pass = answer.is_throttled or answer.status == 408 or answer.status >= 500
    # A token can be refused for its contact or for a wrong clock, and the next may be taken.
    may_pass |= answer.status in (401, 403) and notice.tries + 1 < _MOST_UNAUTHORISED_TRIES
    if not may_pass:
        return Outcome()
    asked = _seconds_asked(answer.headers.get("Retry-After", ""), now)
    pause = min(max(asked, _backoff(notice)), LONGEST_PAUSE_SECONDS)
    return Outcome(retry_at=now + pause, pauses_device=answer.is_throttled or asked > 0)


def _backoff(notice: Notice) -> float:
    return min(_FIRST_RETRY_SECONDS << notice.tries, _LONGEST_RETRY_SECONDS)


def _seconds_asked(retry_after: str, now: float) -> float:
    """Reads `Retry-After`, which is a number of seconds or a date. Anything else counts as 0."""
    with suppress(ValueError, OverflowError):
        if retry_after.isdigit():
            return int(retry_after)
        date = parsedate_to_datetime(retry_after)
        return date.replace(tzinfo=date.tzinfo or UTC).timestamp() - now
    return 0
