"""Opting in to a notice of each turn in a slow game, and out again."""

from __future__ import annotations

from barbu.features.notices.protocol import PushKey, PushSubscription
from barbu.features.players.use_cases.players import require_key
from barbu.service.app import Caller


async def read_push_key(caller: Caller) -> PushKey:
    subscriptions = caller.app.subscriptions
    key = await subscriptions.public_key()
    return {"key": key, "is_subscribed": await subscriptions.has(caller.cookie_hash)}


async def subscribe(caller: Caller, body: PushSubscription) -> None:
    """It replaces this device's last."""
    require_key(caller)
    if not await caller.app.subscriptions.has(caller.cookie_hash):
        caller.spend("links")
    await caller.app.subscriptions.keep(caller.player_hash, caller.cookie_hash, body)


async def unsubscribe(caller: Caller) -> None:
    await caller.app.subscriptions.forget(caller.cookie_hash)
