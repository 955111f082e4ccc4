"""Opting in to a notice of each turn in a slow game, and out again."""

from __future__ import annotations

from barbu.features.notices.protocol import PushKey, PushSubscription
from barbu.features.notices.sender import Sender
from barbu.features.notices.sql import subscriptions
from barbu.service.app import Caller
from barbu.service.sql.database import Database
from barbu.service.sql.people import write_as
from barbu.service.tokens import SecretHash, fingerprint
from barbu.service.use_case import use_case


@use_case("GET /push/key", is_private=True)
async def read_push_key(caller: Caller) -> PushKey:
    """Gives the key to subscribe with, and says whether this device is subscribed."""
    key = await (await caller.app[Sender].courier()).public_key()
    is_subscribed = await caller.app[Database].read(subscriptions.is_subscribed, _device(caller))
    return {"key": key, "is_subscribed": is_subscribed}


@use_case("PUT /push/subscription", cookie="needed", is_private=True)
async def subscribe(caller: Caller, body: PushSubscription) -> None:
    """Has this device told of its player's turns, in place of its last subscription."""
    app, actor, device = caller.app, caller.as_player(), _device(caller)
    if not await app[Database].read(subscriptions.is_subscribed, device):
        caller.spend("links")
    service = (await app[Sender].courier()).service_for(body)
    await write_as(app, actor, subscriptions.keep, device, service, body, app.clock.now())


@use_case("DELETE /push/subscription", is_private=True)
async def unsubscribe(caller: Caller) -> None:
    """Stops the notices to this device."""
    await caller.app[Database].write(subscriptions.remove, device=_device(caller))


def _device(caller: Caller) -> SecretHash:
    return fingerprint(caller.cookie or "")
