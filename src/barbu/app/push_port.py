"""What a server needs to keep, to tell devices of their turns."""

from __future__ import annotations

from typing import Protocol

from barbu.features.notices.protocol import PushSubscription


class Subscriptions(Protocol):
    """A device has one at most."""

    async def public_key(self) -> str: ...
    async def has(self, cookie_hash: str, /) -> bool: ...
    async def keep(self, device_hash: str, cookie_hash: str, new: PushSubscription, /) -> None:
        """Refuses one that nothing could be sent to."""

    async def forget(self, cookie_hash: str, /) -> None: ...
