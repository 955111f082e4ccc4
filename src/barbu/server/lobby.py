"""Opens tables and finds them again, keeping in memory only those in use."""

from __future__ import annotations

import asyncio
import re
from collections import OrderedDict
from collections.abc import Sequence
from weakref import WeakValueDictionary

from barbu.bots.levels import LEVELS
from barbu.rules.fields import Field
from barbu.rules.model import Rules
from barbu.rules.setup import set_up
from barbu.rules.writer import rules_to_data
from barbu.server import log, tokens
from barbu.server.errors import NotFoundError, RequestError
from barbu.server.seated_bots import SeatedBots
from barbu.server.store import Seat, Store, StoredTable
from barbu.server.table import Table

ME = "me"
# The names printed on French court cards. The browser shows each bot with that card's face.
BOT_NAMES = ("Judith", "Hector", "Rachel", "César", "Argine", "Lancelot")

_KEPT_WHEN_IDLE = 64
_TABLE_ID = re.compile(r"[a-z0-9]{1,32}")


class Lobby:
    def __init__(self, store: Store) -> None:
        self.store = store
        self.bots = SeatedBots()
        # A table lives while a socket, a request, its bots or the list of recent ones holds it.
        self._live: WeakValueDictionary[str, Table] = WeakValueDictionary()
        self._recent: OrderedDict[str, Table] = OrderedDict()

    async def open(
        self, rules: Rules, name: str, wanted: Sequence[str], device_key: str | None
    ) -> tuple[Table, int, str]:
        """A new table, with its opener's seat and token."""
        setup = set_up(rules, len(wanted))
        kinds = _read_seats(wanted)
        table_id, own_seat = tokens.new_id(), kinds.index(ME)
        token = tokens.seat_token(device_key, table_id, own_seat)
        device_hash = tokens.fingerprint(device_key) if device_key else None
        own = Seat(name, None, tokens.fingerprint(token), device_hash)
        names = (bot for bot in BOT_NAMES if bot.casefold() != name.casefold())
        seats = tuple(own if kind == ME else Seat(next(names), kind) for kind in kinds)
        stored = StoredTable(table_id, rules_to_data(rules), seats, (log.start_event(setup),))
        table = await asyncio.to_thread(Table, self.store, self.bots, stored)
        await asyncio.to_thread(self.store.create, stored, log.summary_of(table.game))
        return self._use(table), own_seat, token

    async def find(self, table_id: str) -> Table:
        return self._use(self._live.get(table_id) or await asyncio.to_thread(self._load, table_id))

    def close(self) -> None:
        for table in list(self._live.values()):
            table.stop()
        self.store.close()

    def _load(self, table_id: str) -> Table:
        stored = self.store.load(table_id) if _TABLE_ID.fullmatch(table_id) else None
        if stored is None:
            raise NotFoundError("table.unknown")
        return Table(self.store, self.bots, stored)

    def _use(self, loaded: Table) -> Table:
        table = self._live.setdefault(loaded.id, loaded)  # two requests may have loaded it at once
        self._recent[table.id] = table
        self._recent.move_to_end(table.id)
        if len(self._recent) > _KEPT_WHEN_IDLE:
            self._recent.popitem(last=False)
        table.wake_bots()
        return table


def _read_seats(wanted: Sequence[str]) -> list[str]:
    field = Field(wanted, "seats", RequestError)
    if "open" in wanted:
        raise field.fault("table.no_open_seats")
    kinds = [item.choice((ME, *LEVELS)) for item in field.items()]
    if kinds.count(ME) != 1:
        raise field.fault("table.one_me")
    return kinds
