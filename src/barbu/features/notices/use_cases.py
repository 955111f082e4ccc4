"""Opting in to a notice of each turn in a slow game, and out again."""

from __future__ import annotations

from barbu.features.notices.protocol import PushKey, PushSubscription
from barbu.features.notices.subscriptions import Subscriptions
from barbu.service.app import Caller
from barbu.service.use_case import use_case


@use_case("GET /push/key", is_private=True)
async def read_push_key(caller: Caller) -> PushKey:
    subscriptions = caller.app[Subscriptions]
    key = await subscriptions.public_key()
    return {"key": key, "is_subscribed": await subscriptions.has(caller.cookie_hash)}


@use_case("PUT /push/subscription", cookie="needed", is_private=True)
async def subscribe(caller: Caller, body: PushSubscription) -> None:
    """It replaces this device's last."""
    caller.require_key()
    if not await caller.app[Subscriptions].has(caller.cookie_hash):
        caller.spend("links")
    await caller.app[Subscriptions].keep(caller.player_hash, caller.cookie_hash, body)


@use_case("DELETE /push/subscription", is_private=True)
async def unsubscribe(caller: Caller) -> None:
    await caller.app[Subscriptions].forget(caller.cookie_hash)
