"""Signs and posts a notice to a push service, and acts on the answer.

Its libraries are slow to import, so only `Sender.courier` imports it.
"""

from __future__ import annotations

import asyncio
import hashlib
import json
import logging
import math
import re
from collections.abc import Sequence
from contextlib import aclosing, suppress
from datetime import UTC
from email.utils import parsedate_to_datetime
from typing import NamedTuple

import httpx2

from barbu.errors import quoted
from barbu.features.notices import sealing
from barbu.features.notices.model import hosts, sites
from barbu.features.notices.model.notice import Notice, message_for
from barbu.features.notices.protocol import PushSubscription
from barbu.features.notices.sql import keys, subscriptions
from barbu.refusals import RequestError
from barbu.service.sql.database import Database

ANSWER_SECONDS = 10
# A token must name a contact. A server with no public name gives this one, which is nobody's.
NO_CONTACT = "mailto:barbu@example.com"

_HOUR = 3600
# Services refuse a token that has expired or lasts over a day, by their own clocks. These two
# leave room for this server's clock to be six hours out.
_TOKEN_VALID_SECONDS = 12 * _HOUR
_TOKEN_USED_SECONDS = 6 * _HOUR
_LONGEST_TTL_SECONDS = 28 * 24 * _HOUR  # Google's limit, which is the lowest
_FIRST_RETRY_SECONDS = 60
_MOST_UNAUTHORISED_TRIES = 9  # which take three hours, and so outlast the token that was refused
# This is how Apple, Google and Mozilla say that a subscription is for another server key.
_OTHER_KEY = re.compile("VapidPkHashMismatch|do not correspond|public key mismatch", re.IGNORECASE)
# This finds Apple's name for a refusal, or Mozilla's number. No more of an answer is logged, since
# it could repeat the endpoint, which is the device's secret.
_CAUSE = re.compile(r'"(?:reason|errno)": ?"?(\w{1,40})')

logger = logging.getLogger("barbu.server")


class Token(NamedTuple):
    header: str  # the value of `Authorization`
    contact: str
    signed_at: float
    refused_contact: str | None  # the contact in the last token that this service refused

    @property
    def text(self) -> str:
        return json.dumps(self._asdict())


class _Answer(NamedTuple):
    status: int
    headers: httpx2.Headers
    text: str  # the start of a refusal's body

    @property
    def is_throttled(self) -> bool:
        """Microsoft says so with 406, or with a header on a reply that otherwise means success."""
        return self.status in (406, 429) or "throttled" in self.headers.get("X-WNS-Status", "")


class Courier:
    def __init__(self, database: Database, services: Sequence[str], public_url: str | None) -> None:
        self._database, self._services, self._public_url = database, services, public_url
        self.client = httpx2.AsyncClient(
            follow_redirects=False, timeout=None, limits=httpx2.Limits(max_connections=None)
        )

    async def public_key(self) -> str:
        return sealing.public_half(await self._private_key())

    def service_for(self, new: PushSubscription) -> str:
        """Names the subscription's service, or refuses it if nothing could be sent to it."""
        service = hosts.service_of(new["endpoint"], self._services)
        if service is None:
            shown = hosts.origin_of(new["endpoint"]) or new["endpoint"]
            raise RequestError("push.unknown_service", value=quoted(shown))
        if not sealing.is_browsers_key(new["p256dh"]):
            raise RequestError("push.bad_key")
        return service

    async def deliver(self, notice: Notice, now: float) -> None:
        write, origin = self._database.write, hosts.origin_of(notice.endpoint) or ""
        if not hosts.service_of(notice.endpoint, [notice.service]):  # the row has been edited
            return await write(subscriptions.remove, endpoint=notice.endpoint)
        token = await self._token(origin, now)
        try:
            answer = await self._post(notice, token.header, now)
        except (httpx2.HTTPError, TimeoutError) as error:
            logger.warning("%s did not take a notice (%s)", origin, type(error).__name__)
            return await write(subscriptions.settle, notice, now + _backoff(notice))
        if answer.status in (404, 410) or _OTHER_KEY.search(answer.text):
            return await write(subscriptions.remove, endpoint=notice.endpoint)
        if answer.status >= 300 or answer.is_throttled:
            causes = ", ".join([f"status {answer.status}", *_CAUSE.findall(answer.text)[:1]])
            logger.warning("%s did not take a notice (%s)", origin, causes)
        if "BadJwtToken" in answer.text:  # in an hour it is replaced, with another contact if any
            refused = token._replace(refused_contact=token.contact)
            await write(keys.replace, keys.PREFIX + origin, token.text, refused.text)
        return await write(subscriptions.settle, notice, *_next_try(answer, notice, now))

    async def _private_key(self) -> str:
        """The first process to need a key makes it. It is read each time, in case of a restore."""
        key = await self._database.read(keys.find, keys.KEY)
        return key or await self._database.write(keys.replace, keys.KEY, None, sealing.new_key())

    async def _token(self, origin: str, now: float) -> Token:
        """Gives the token for the service at `origin`, and signs a new one if that is due.

        Apple asks for no more than one new token an hour. Each service's token is therefore kept in
        the database, where every process finds it, after a restart too.
        """
        text = await self._database.read(keys.find, keys.PREFIX + origin)
        old = Token(**json.loads(text)) if text else None
        refused = old.refused_contact if old else None
        lifetime = _HOUR if old and old.contact == refused else _TOKEN_USED_SECONDS
        if old and -_HOUR < now - old.signed_at < lifetime:  # the clock may have been put back
            return old
        # One token serves all of a service's devices, so no single visitor's site may decide it.
        known = [self._public_url or "", await self._database.read(subscriptions.commonest_site)]
        usable = (each for each in map(sites.contact_of, known) if each and each != refused)
        contact, key = next(usable, NO_CONTACT), await self._private_key()
        header = sealing.authorization(key, origin, contact, now + _TOKEN_VALID_SECONDS)
        new = Token(header, contact, now, refused).text
        stored = await self._database.write(keys.replace, keys.PREFIX + origin, text, new)
        return Token(**json.loads(stored))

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
            asyncio.timeout(ANSWER_SECONDS),
            self.client.stream("POST", notice.endpoint, content=body, headers=headers) as got,
            aclosing(got.aiter_text(1000)) as pieces,  # type: ignore[type-var]
        ):
            text = await anext(pieces, "") if got.is_client_error else ""
            return _Answer(got.status_code, got.headers, text)


def _next_try(answer: _Answer, notice: Notice, now: float) -> tuple[float | None, bool]:
    """Says when to try again, if ever, and whether the device's other notices must wait too."""
    may_pass = answer.is_throttled or answer.status == 408 or answer.status >= 500
    # A token can be refused for its contact or for a wrong clock, and the next may be taken.
    may_pass |= answer.status in (401, 403) and notice.tries + 1 < _MOST_UNAUTHORISED_TRIES
    if not may_pass:
        return None, False
    asked = _seconds_asked(answer.headers.get("Retry-After", ""), now)
    pause = min(max(asked, _backoff(notice)), subscriptions.LONGEST_PAUSE_SECONDS)
    return now + pause, answer.is_throttled or asked > 0


def _backoff(notice: Notice) -> float:
    return min(_FIRST_RETRY_SECONDS << notice.tries, _HOUR)


def _seconds_asked(retry_after: str, now: float) -> float:
    """Reads `Retry-After`, which is a number of seconds or a date. Anything else counts as 0."""
    with suppress(ValueError, OverflowError):
        if retry_after.isdigit():
            return int(retry_after)
        date = parsedate_to_datetime(retry_after)
        return date.replace(tzinfo=date.tzinfo or UTC).timestamp() - now
    return 0
