"""The daily deal and challenges."""

from __future__ import annotations

import asyncio
import re
import time
from dataclasses import replace
from functools import partial
from typing import Any

from fastapi import APIRouter
from sqlalchemy import Connection

from barbu.engine.players import read_name
from barbu.errors import RulesError
from barbu.rules.fields import Field
from barbu.rules.loading import preset
from barbu.server import tokens
from barbu.server.coaching import contests
from barbu.server.coaching.contests import Contest
from barbu.server.coaching.reviewer import experts_key
from barbu.server.errors import ConflictError, NotFoundError, NoTokenError, RequestError
from barbu.server.routes.common import Caller, TheCaller, TheVisit
from barbu.server.routes.seats import NewPlayer, new_person
from barbu.server.storage import documents, entries, schema
from barbu.server.tables import log, summaries
from barbu.server.tables.company import Company, Seat
from barbu.server.tables.seated_bots import move_of
from barbu.server.tables.shuffles import new_salt

router = APIRouter(prefix="/api", include_in_schema=False)

Data = dict[str, Any]

_MOST_RESULTS = 50


@router.get("/daily/{preset_id}")
async def read_daily(preset_id: str, caller: TheCaller) -> Data:
    try:
        preset_id = preset(preset_id).id
    except RulesError as error:
        raise NotFoundError.caused_by(error) from None
    day, database = contests.today(), caller.context.database
    daily_id = contests.daily_id(preset_id, day)
    found = await database.read(documents.find_all, schema.contests, [daily_id])
    if not found:
        new = await asyncio.to_thread(contests.new_daily, preset_id, day)
        found[daily_id] = await database.write(_keep, new)
    contest = await asyncio.to_thread(contests.from_data, daily_id, found[daily_id])
    return await _describe(caller, contest)


@router.post("/tables/{table_id}/challenge")
async def make_challenge(body: NewPlayer, visit: TheVisit) -> dict[str, str]:
    """A game that was itself on fixed cards gives its own contest, with its one try each."""
    table, occasion = visit.table, visit.table.company.occasion
    seat = table.company.seat_of(visit.player)
    if not table.latest.game.is_over:
        raise ConflictError("table.not_over")
    if occasion and occasion.contest:
        return {"id": occasion.contest}
    if sum(not each.bot for each in table.company.seats) > 1:
        raise ConflictError("contest.bots_only")
    name = read_name(Field(body.name, "name", RequestError))
    contest = await asyncio.to_thread(contests.new_challenge, table, seat, name)
    own = contest.id, table.company.seats[seat].device_hash or visit.player, table.id

    def keep(db: Connection) -> str:
        _keep(db, contest)
        return entries.enter(db, *own)

    if table.company.challenge:  # the seat may have moved to a device that has no entry yet
        await visit.caller.context.database.write(keep)
    await table.amend(lambda company: replace(company, challenge=contest.id), lambda _: keep)
    return {"id": contest.id}


@router.get("/contests/{contest_id}")
async def read_contest(contest_id: str, caller: TheCaller) -> Data:
    return await _describe(caller, await _find(caller, contest_id))


@router.post("/contests/{contest_id}/entries")
async def enter(contest_id: str, body: NewPlayer, caller: TheCaller) -> dict[str, str]:
    """A device that has entered before gets the same table again."""
    context, contest, device = caller.context, await _find(caller, contest_id), caller.device
    if not device:
        raise NoTokenError("contest.needs_cookie")
    if context.lobby.bots.status(contest.seats) == "unavailable":
        context.lobby.bots.require_kernel()
    person, _ = new_person(body.name, device)
    context.meters.new_games.spend(caller.address)
    own, lobby = (contest.id, tokens.fingerprint(device)), context.lobby
    earlier = await context.database.read(entries.table_of, *own)
    table_id = earlier or tokens.new_id()
    rules, start = await asyncio.to_thread(contest.read_rules), contest.start(new_salt())

    def is_first(db: Connection) -> bool:
        return entries.enter(db, *own, table_id) == table_id

    if table := await lobby.open_as(table_id, rules, contest.company(person), (start,), is_first):
        return {"id": table.id}
    earlier = await context.database.read(entries.table_of, *own)
    table = await lobby.find(earlier or table_id)
    await table.refresh()

    def list_again(company: Company) -> Company:
        seat = company.seats[contest.seat]
        is_own = seat.token_hash == tokens.fingerprint(tokens.token_for(device, seat.ticket or ""))
        listed = seat._replace(device_hash=person.device_hash)
        return company.with_seat(contest.seat, listed) if is_own else company

    await table.amend(list_again)  # in case it was taken off the home page
    return {"id": table.id}


@router.get("/contests/{contest_id}/expert")
async def read_experts_result(contest_id: str, caller: TheCaller) -> Data:
    """`total` is null until it has been worked out; ask again."""
    contest, reviewer = await _find(caller, contest_id), caller.context.reviewer
    if contest.kind != "daily":
        raise NotFoundError("contest.unknown")
    await caller.require_unsealed(contest.id, contest.closes_at)

    async def play() -> Data:
        company = contest.company(Seat("Expert"))
        step = next(log.replay(contest.read_rules(), company, [contest.start(None)]))
        while (turn := step.game.turn) is not None:
            level = company.seats[turn].bot or "expert"
            thought = partial(move_of, level, step.game.view(turn), contest.seed)
            step = log.advance(step, await reviewer.in_spare_time(thought))
        return {"total": step.game.totals[contest.seat]}

    key = experts_key(contest.id)
    return (
        (await reviewer.stored([key]))[0] or await reviewer.work_out(key, play) or {"total": None}
    )


def _keep(db: Connection, contest: Contest) -> Any:
    return documents.keep(db, schema.contests, contest.id, contest._asdict())


async def _find(caller: Caller, contest_id: str) -> Contest:
    ids = [contest_id] if re.fullmatch(r"[a-z0-9-]{1,64}", contest_id) else []
    found = await caller.context.database.read(documents.find_all, schema.contests, ids)
    if not found:
        raise NotFoundError("contest.unknown")
    return await asyncio.to_thread(contests.from_data, contest_id, found[contest_id])


async def _describe(caller: Caller, contest: Contest) -> Data:
    device_hash, database = tokens.fingerprint(caller.device or ""), caller.context.database
    own = await database.read(entries.of_device, contest.id, device_hash)
    finished = await database.read(entries.finished, contest.id)
    are_sound = await asyncio.to_thread(
        lambda: [summaries.is_sound(each.table_id, each.summary, contest.seat) for each in finished]
    )
    readable = []
    for each, is_sound in zip(finished, are_sound, strict=True):
        if is_sound:
            readable.append(each)
        elif summary := await summaries.rebuilt(database, each.table_id):
            readable.append(each._replace(summary=summary))
    return await asyncio.to_thread(_described, contest, own, readable)


def _described(
    contest: Contest, own: entries.Entered | None, entered: list[entries.Entered]
) -> Data:
    own_table = own and own.table_id
    finished = [
        each
        for each in entered
        # Once a day is over its cards are open, and a later result proves nothing.
        if each.table_id == own_table or each.played_at < (contest.closes_at or time.time())
    ]
    sign = 1 if contest.rules["winner"] == "highest" else -1
    totals = [each.summary["totals"][contest.seat] for each in finished]
    ranked = sorted(zip(totals, finished, strict=True), key=lambda pair: -sign * pair[0])

    def name_of(entry: entries.Entered) -> str:
        if contest.setter and contests.challenge_id(entry.table_id) == contest.id:
            return str(contest.setter["name"])
        return str(entry.summary["players"][contest.seat])

    results = [
        {"name": name_of(each), "total": total, "is_own": each.table_id == own_table}
        for place, (total, each) in enumerate(ranked)
        if place < _MOST_RESULTS or each.table_id == own_table
    ]
    return {
        "id": contest.id,
        "kind": contest.kind,
        "rules_name": contest.rules["name"],
        "winner": contest.rules["winner"],
        "deal_count": len(contest.hands),
        "closes_at": contest.closes_at or None,
        "setter": contest.setter,
        "own": own and {"table": own.table_id, "is_over": own.is_over},
        "finished": len(finished),
        "results": results if own and own.is_over else None,
    }
