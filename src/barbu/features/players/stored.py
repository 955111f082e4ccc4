"""What only a server keeps of a player."""

from __future__ import annotations

from collections.abc import Collection, Sequence
from typing import NamedTuple, Protocol

from barbu.features.players.protocol import Settings
from barbu.features.tables.model.room import Person, Seat
from barbu.features.tables.store import DevicePad, DeviceTable, StoredPad, TableToCreate, Writer
from barbu.service.credentials import Credential


class Unlisted(NamedTuple):
    """What is a player's, though no column says so."""

    token_hashes: Collection[str] = ()  # of what they took off their list, and of their companions
    watched: Collection[str] = ()  # the tables where they are a guest


class Owner(NamedTuple):
    """A player, at one of their devices."""

    key: str
    device: Credential  # which is stored if it is new
    unlisted: Unlisted = Unlisted()


class Changed(NamedTuple):
    """The tables and pads that were changed behind the use cases' back."""

    tables: Collection[str] = ()
    pads: Collection[str] = ()
    leavers: Sequence[tuple[str, Person]] = ()  # by table, those made anonymous in a game in play


class OwnGame(NamedTuple):
    row: DeviceTable | DevicePad
    origin: str | None
    is_own_turn: bool = False
    due_at: float | None = None


class PlayerStore(Protocol):
    """As `Store`. A write by an `Owner` whose device has just been cut off is refused."""

    async def find_credential(self, secret_hash: str, /) -> Credential | None: ...
    async def credentials_of(self, device_hash: str, /) -> Sequence[Credential]:
        """The earliest first."""

    async def add_credential(self, owner: Owner, new: Credential, /) -> None:
        """A code replaces that device's last, and a recovery link the player's."""

    async def find_unlisted(self, key: str, /) -> Unlisted: ...
    async def link(self, joiner: Owner, key: str, code: Credential, /) -> Changed | None:
        """Makes the joiner's devices and games `key`'s. None if the code has gone meanwhile."""

    async def cut_off(self, owner: Owner, device_id: str, /) -> Changed:
        """Every token of the player's is renewed."""

    async def erase_some_tables(self, owner: Owner, /) -> Changed:
        """Few enough to hold up no other writer. None are changed once there are no more."""

    async def erase(self, owner: Owner, /) -> Changed: ...
    async def settings_of(self, device_hash: str, /) -> tuple[Settings, float] | None:
        """With when the player was last seen."""

    async def change_settings(self, device_hash: str, change: Settings, now: float, /) -> Settings:
        """Gives them all."""

    async def mark_seen(self, device_hash: str, cookie_hash: str, now: float, /) -> None: ...
    async def games_of(
        self, device_hash: str, is_over: bool, skip: int, most: int | None, /
    ) -> Sequence[OwnGame]:
        """Those that wait for the player first, the soonest due; then the latest. No practice."""

    async def relist_table(self, table_id: str, key: str, preferred: int, /) -> Seat | None:
        """Lists the table by a seat whose token comes from that key. Gives the seat as it was."""

    async def relist_pad(self, pad_id: str, key: str, /) -> Writer | None:
        """Lists the pad by a pen whose token comes from that key. Gives the pen as it was."""

    async def bytes_of(self, device_hash: str, /) -> int:
        """How much the tables and pads on the player's list take."""

    async def copied_table(self, device_hash: str, origin: str, /) -> str | None: ...
    async def keep_table_copy(self, new: TableToCreate, origin: str, /) -> None: ...
    async def keep_pad_copy(self, pad: StoredPad, holder: Writer, origin: str, /) -> str:
        """Of two versions, the later one stays. Gives its id."""
