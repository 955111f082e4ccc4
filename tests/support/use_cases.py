"""Calls the use cases directly, with a clock that stands still and bots that need no kernel."""

import asyncio

from sqlalchemy import select

import barbu
from barbu.device.rows import Rows, TableRow, read
from barbu.device.use_cases import erase_game
from barbu.errors import BarbuError
from barbu.features.pads.store import PadStore
from barbu.features.pads.use_cases import pads
from barbu.features.tables.live.open_tables import OpenTables
from barbu.features.tables.sql import schema
from barbu.features.tables.sql.store import SqlTables
from barbu.features.tables.sql.use_cases import forget_table
from barbu.features.tables.store import TableStore
from barbu.features.tables.use_cases import seats, tables
from barbu.features.tables.use_cases.seats import find_own_seats
from barbu.service.ports import Clock

TWO_DEALS = {"extends": "dujardin", "play": ["no_king_of_hearts", "no_queens"]}
_GIVE_UP_SECONDS = 30
_CLOSE = {"code": "reason.close", "params": {}}
_ADVICE = {
    "best": "",
    "close": [],
    "options": [],
    "reason": _CLOSE,
    "idea": _CLOSE,
    "cards": [],
    "principle": None,
}
DECISION = _ADVICE | {
    "is_mistake": False,
    "slip": 0.0,
    "slip_error": 0.0,
    "unit": 0.0,
    "lapse": None,
}


class StoppedClock(Clock):
    def __init__(self):
        self._now = 1_800_000_000.0
        self._alarms = []

    def skip(self, seconds):
        self._now += seconds
        for at, alarm in self._alarms:
            if at <= self._now:
                alarm.set()

    def now(self):
        return self._now

    monotonic = now

    async def sleep(self, seconds):
        if seconds:
            self._alarms.append((self._now + seconds, alarm := asyncio.Event()))
            await alarm.wait()


class PlainThinker:
    """`casual` plays every level, and the coach prices every choice at one point."""

    def __init__(self):
        self.reviewed = 0

    def status(self):
        return "ready"

    def require_capacity(self):
        pass

    async def off_loop(self, work, *args, **named):
        await asyncio.sleep(0)  # others get their turn, as they would during a thread's work
        return work(*args, **named)

    async def choose(self, level, view, seed, *, can_wait, is_exact=True):
        return barbu.bots.make("casual", 0).choose(view)

    async def hint(self, view, names):
        return _ADVICE | {"best": view.legal_moves[0]}

    async def review(self, deals, seat, names):
        self.reviewed += 1
        moves = [(n, move) for n, (mover, move) in enumerate(deals[-1].history) if mover == seat]
        priced = DECISION | {"seat": seat, "cost": 1.0}
        return {"decisions": [priced | {"index": n, "move": m} for n, m in moves], "par": 0.0}

    async def review_unasked(self, deals, seat, names):
        return await self.review(deals, seat, names)


async def refusal(call):
    try:
        await call
    except BarbuError as error:
        return error.code
    raise AssertionError("it was allowed")


async def own_tables(caller):
    """What is stored for this player's list, with their seats and tokens, the latest first."""
    store, listed = caller.app[TableStore], []
    for table_id in await store.tables_of(caller.player):
        if isinstance(store, SqlTables):
            query = select(*schema.tables.c["summary", "summary_at"]).filter_by(id=table_id)
            summary, at = await store.database.read(lambda db, query=query: db.execute(query).one())
        else:
            *_, summary, at = read(
                TableRow, table_id, await caller.app[Rows].get(f"table/{table_id}")
            )
        own = (await own_seats(caller, table_id))[0]
        listed.append({**summary, **own, "id": table_id, "played_at": at})
    return sorted(listed, key=lambda each: -each["played_at"])


async def own_pads(caller):
    """The state of each pad that this player may write on, with their token."""
    ids = await caller.app[PadStore].pads_of(caller.player)
    return [
        await pads.read_pad(caller, each) | await pads.find_own_pen(caller, each) for each in ids
    ]


async def remove_table(caller, table_id):
    """Takes it off the player's list, as the app does on a server or on a device."""
    is_server = isinstance(caller.app[TableStore], SqlTables)
    await (forget_table if is_server else erase_game)(caller, table_id)


async def own_seats(caller, table_id):
    return (await find_own_seats(caller, table_id))["seats"]


class Player:
    def __init__(self, caller, table_id, token):
        self.caller, self.id = caller._replace(token=token), table_id

    @classmethod
    async def opening(cls, caller, seats=("me", "casual", "casual"), rules=TWO_DEALS, **more):
        body = {"rules": rules, "seats": list(seats), "name": "Zoé"} | more
        opened = await tables.open_table(caller, body)
        return cls(caller, opened["id"], opened["token"])

    async def friend(self, caller, name):
        return Player(
            caller, self.id, (await seats.take_seat(caller, self.id, {"name": name}))["token"]
        )

    def through(self, caller):
        return Player(caller, self.id, self.caller.token)

    def do(self, use_case, *arguments, **body):
        return use_case(self.caller, self.id, *arguments, *([body] if body else []))

    async def until(self, is_there):
        """The state, once it is so."""
        live, changed = await self.caller.app[OpenTables].find(self.id), asyncio.Event()
        live.changed.add(changed)
        try:
            async with asyncio.timeout(_GIVE_UP_SECONDS):
                while not is_there(state := await self.do(tables.read_table)):
                    await changed.wait()
                    changed.clear()
            return state
        finally:
            live.changed.remove(changed)

    def turn(self):
        return self.until(lambda state: state["legal_moves"] or state["is_over"])

    async def move(self):
        state = await self.turn()
        return await self.do(tables.make_move, seq=state["seq"], move=state["legal_moves"][0])

    async def finish(self):
        while not (state := await self.turn())["is_over"]:
            await self.move()
        return state


async def in_turn(people):
    turn = (await people[0].do(tables.read_table))["turn"]
    return None if turn is None else people[turn]


async def trio(device, **more):
    """Three people at one table, by seat."""
    host = await Player.opening(device("zoe"), ["me", "open", "open"], **more)
    return [
        host,
        await host.friend(device("lea"), "Léa"),
        await host.friend(device("bela"), "Béla"),
    ]
