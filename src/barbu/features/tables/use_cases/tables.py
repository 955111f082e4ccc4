"""Opening a table, reading it, following it and moving at it."""

from __future__ import annotations

from collections.abc import AsyncIterator
from contextlib import AsyncExitStack, asynccontextmanager, suppress
from dataclasses import replace

from barbu.engine.players import read_name
from barbu.engine.record import record_to_text, write_record
from barbu.features.rules.given import once_each, read_given_rules
from barbu.features.tables import protocol, requests
from barbu.features.tables.feed import TableFeed
from barbu.features.tables.live.open_tables import OpenTables
from barbu.features.tables.live.views import table_state
from barbu.features.tables.model import aids, sequels
from barbu.features.tables.model.commands import Move
from barbu.features.tables.model.dealing import commitment
from barbu.features.tables.model.room import GUIDED
from barbu.features.tables.model.seating import come_back, first_room, is_missed
from barbu.features.tables.model.state import Table
from barbu.features.tables.sizes import table_bytes
from barbu.features.tables.store import TableToCreate
from barbu.features.tables.visits import Visit, arrival, visit
from barbu.refusals import ConflictError, ForbiddenError, NotFoundError, RequestError, StorageError
from barbu.rules.fields import Field
from barbu.rules.length import short_game
from barbu.rules.page import RulesPage, rules_page
from barbu.rules.setup import set_up
from barbu.service.app import HEAVY, MOVES_READ_PER_REQUEST, Caller
from barbu.service.charges import storing
from barbu.service.protocol import Created, File, Language, Natural
from barbu.service.use_case import use_case


@use_case("POST /tables", 201, cookie="needed", runs="device first")
async def open_table(
    caller: Caller, body: requests.NewTable, lang: Language = "en"
) -> protocol.OpenedTable:
    """Play starts when no seat is open or, with `wait_for_host`, when the host says.

    Members of the court are named in `lang`, as they are wherever one is given a seat.
    """
    off_loop, waits = caller.app.off_loop, body.get("wait_for_host", False)
    actor = caller.as_anybody()
    opener, token = arrival(actor, body.get("name", "Player"))
    rules = await read_given_rules(caller, body["rules"])
    setup = await off_loop(set_up, rules, len(body["seats"]))
    rules = short_game(setup) if body.get("short") else rules
    given = (Field(each, "companions", RequestError) for each in body.get("companions", ()))
    companions = [arrival(actor, read_name(each)) for each in given]
    room = first_room(body["seats"], opener, *(each for each, _ in companions), language=lang)
    room = replace(room, is_shared=room.is_shared or waits, waits_for_host=waits)
    room = replace(room, turn_seconds=body.get("turn_seconds"))
    for seat, portrait in zip(room.people, body.get("portraits", ()), strict=False):
        room = room.with_facts(seat, portrait=portrait)
    if companions and (room.is_shared or room.turn_seconds or body.get("guided")):
        raise RequestError("passing.only_bots")
    if body.get("guided"):
        if room.is_shared:
            raise RequestError("contest.bots_only")
        rules = await off_loop(once_each, rules, rules.play)
        room = replace(room, mode=GUIDED)
    async with storing(caller, await off_loop(table_bytes, rules, len(room.seats))):
        live = await caller.app[OpenTables].open(actor, rules, room)
    return {
        "id": live.id,
        "seat": room.host or 0,
        "token": token,
        "code": live.room.code,
        "companions": [
            {"seat": room.seat_of(each.person), "token": own} for each, own in companions
        ],
    }


@use_case("GET /tables/{table_id}", runs="anywhere")
async def read_table(
    caller: Caller, table_id: str, at: Natural | None = None
) -> protocol.TableState:
    """Gives the state now, or `at` an earlier `seq`. Without a token, it is a watcher's."""
    found = await visit(caller, table_id, looks_back=at is not None)
    open_deals = await found.deals_open_to_visitor()
    live, position = found.live, found.live.table.position
    caller.spend("requests", live.cache.state_cost)
    if open_deals is not None and at is not None and at >= live.cache.end_of_deals(open_deals):
        raise ForbiddenError("night.sealed")
    if at is not None and at > live.table.seq:
        raise ConflictError("table.stale", given=at, seq=live.table.seq)
    if at is not None and position:
        positions = live.cache.recent_after(at - 1)
        if positions is None:
            caller.spend("requests", HEAVY)
            positions = await anext(live.replay_after(at - 1, max(at, 1)), None)
        if not positions:  # the store has just gone back to a backup
            raise ConflictError("table.stale", given=at, seq=live.table.seq)
        position = positions[0] if positions[0].seq == at else None
    return await live.off_loop_if_heavy(table_state, live, position, found.seat)


@use_case("POST /tables/{table_id}/moves", cookie="ignored", runs="anywhere")
async def make_move(caller: Caller, table_id: str, body: requests.NewMove) -> protocol.TableState:
    """Gives the state after the move, once it is stored. Bots then move by themselves."""
    caller.spend("requests", (await caller.app[OpenTables].find(table_id)).cache.state_cost)
    found, table = await store_move(caller, table_id, body)
    seat = table.room.seat_of(found.seated)
    return await found.live.off_loop_if_heavy(table_state, found.live, table.position, seat)


async def store_move(caller: Caller, table_id: str, body: requests.NewMove) -> tuple[Visit, Table]:
    """Makes a move without building a state, which a caller who follows the table gets anyway."""
    found = await visit(caller, table_id, fresh=False)  # its `seq` shows if this copy is behind
    _require_room_to_grow(found)
    return found, await found.send(Move(found.seated, body["seq"], body["move"]))


@use_case("POST /tables/{table_id}/finish-deal", runs="anywhere")
async def finish_deal(caller: Caller, table_id: str, body: requests.DealToFinish) -> None:
    """In a game against bots, has one make the caller's moves too until that deal is over."""
    found = await visit(caller, table_id)
    _require_room_to_grow(found)
    await found.send(aids.finish_deal(found.seated, body["deal"]))


def _require_room_to_grow(found: Visit) -> None:
    """Under the costliest rules, each deal adds as much memory as a whole usual table takes."""
    if found.live.cache.is_heavy:
        found.caller.app[OpenTables].require_own_share()


@use_case("SOCKET /tables/{table_id}/live", runs="anywhere")
@asynccontextmanager
async def follow_table(
    caller: Caller, table_id: str, seq: int | None = None, company: bool = False
) -> AsyncIterator[TableFeed]:
    """Sends the events after `seq`, or else a whole state and the events after that.

    One who is far behind gets a whole state too. A player who connects has their seat back, and
    wakes a slow game that rests.
    """
    found = await visit(caller, table_id)
    live, person = found.live, found.person
    if found.seat is None and await found.deals_open_to_all() is not None:
        raise ForbiddenError("night.sealed")  # a socket would outlast the cookie that let it in
    feed = TableFeed(found, seq, company)
    caller.spend("requests", feed.opening_cost)
    with caller.app[OpenTables].connected(live, person):
        seat = live.room.find(person)
        if person and seat is not None and (live.room.is_slow or is_missed(live.room, seat)):
            with suppress(StorageError):  # their first move tries again
                await found.send(come_back(person))
        yield feed


@use_case("GET /tables/{table_id}/record", file=protocol.GameRecord, runs="anywhere")
async def read_record(caller: Caller, table_id: str) -> File:
    """Gives the record of the finished deals."""
    found = await visit(caller, table_id, looks_back=True)
    table, deals = found.live.table, await found.open_deals()
    names = tuple(seat.recorded_name for seat in table.room.seats)
    record = await caller.app.off_loop(write_record, table.rules, names, deals)
    text = await caller.app.off_loop(record_to_text, record)
    return File(text.encode(), "application/json")


@use_case("GET /tables/{table_id}/shuffles", runs="anywhere")
async def read_shuffles(caller: Caller, table_id: str) -> list[protocol.Shuffle]:
    """Gives, for each finished deal, what its `commitment` was the hash of."""
    found = await visit(caller, table_id, looks_back=True)
    position = found.live.table.position
    deals = zip(await found.open_deals(), position.salts if position else (), strict=False)
    return await caller.app.off_loop(
        lambda: [
            protocol.Shuffle(commitment=commitment(salt, deal.dealt), salt=salt, hands=deal.dealt)
            for deal, salt in deals
        ]
    )


@use_case("GET /tables/{table_id}/aids", is_private=True)
async def read_aids(caller: Caller, table_id: str) -> protocol.Aids:
    """Says what helped the caller's own seat, or else the host's."""
    found = await visit(caller, table_id)
    table = found.live.table
    seat = table.room.find_player(caller.player) if found.seat is None else found.seat
    caller.spend("requests", table.seq // MOVES_READ_PER_REQUEST)
    helped = (table.room.host or 0) if seat is None else seat
    return {"used": await caller.app.off_loop(aids.aids_of, table, helped)}


@use_case("GET /tables/{table_id}/rules", runs="anywhere")
async def read_table_rules(caller: Caller, table_id: str, lang: Language = "en") -> RulesPage:
    table = (await visit(caller, table_id, looks_back=True)).live.table
    return await caller.app.off_loop(rules_page, table.rules, lang, len(table.room.seats))


@use_case("POST /tables/{table_id}/rematch", runs="anywhere")
async def ask_for_rematch(caller: Caller, table_id: str) -> Created:
    """Gives the same next table whoever asks and however often. Every seat's token works there.

    Among people on several devices it waits for the host to start it, and each who asks is ready.
    """
    found, tables = await visit(caller, table_id), caller.app[OpenTables]
    live, person, new_id = found.live, found.seated, caller.app.shuffler.new_id()

    def sequel(table: Table) -> TableToCreate:
        return tables.new(new_id, table.rules, sequels.rematch_room(table.room, person))[0]

    async with AsyncExitStack() as charges:
        if not live.room.rematch:
            size = await caller.app.off_loop(table_bytes, live.table.rules, len(live.room.seats))
            await charges.enter_async_context(storing(caller, size))
            tables.require_capacity(live.room)
        room = (await found.send(sequels.ask_for_rematch(person, new_id), sequel)).room
    if room.rematch and room.rematch_by and room.rematch != new_id:
        with suppress(ForbiddenError, NotFoundError):  # the host has given their seat away
            await (await tables.find(room.rematch)).send(come_back(person))
    return {"id": room.rematch or new_id}
