"""The `Grants` of a device. All that is here is its owner's, so a token is no secret."""

from barbu.device.rows import PLAYER
from barbu.service.people import Actor, Grant

OWNER = Grant(None, "owner", PLAYER)


class DeviceGrants:
    async def find(self, token: str, /) -> Grant:
        return OWNER._replace(subject=token)

    async def keep(self, actor: Actor, /) -> None:
        pass
