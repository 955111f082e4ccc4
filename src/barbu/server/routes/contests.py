"""The daily deal and challenges."""

from __future__ import annotations

import asyncio
import re
import time
from dataclasses import replace
from functools import partial
from typing import Any

from fastapi import APIRouter

from barbu.engine.players import read_name
from barbu.errors import RulesError
from barbu.rules.fields import Field
from barbu.rules.loading import preset
from barbu.server import tokens
from barbu.server.coaching import contests
from barbu.server.coaching.contests import Contest
from barbu.server.errors import ConflictError, NotFoundError, NoTokenError, RequestError
from barbu.server.routes.common import Caller, TheCaller, TheVisit
from barbu.server.routes.seats import NewPlayer, new_person
from barbu.server.storage import documents, entries, schema
from barbu.server.tables import log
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
    found = await database.read(documents.find, schema.contests, contests.daily_id(preset_id, day))
    contest = Contest(**found) if found else await _keep(caller, contests.new_daily(preset_id, day))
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
    contest = await _keep(visit.caller, contests.new_challenge(table, seat, name))
    own = contest.id, table.company.seats[seat].device_hash or visit.player, table.id
    await visit.caller.context.database.write(entries.enter, *own)
    await table.amend(lambda company: replace(company, challenge=contest.id))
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
    own = contest.id, tokens.fingerprint(device), tokens.new_id()
    table_id = await context.database.write(entries.enter, *own)
    rules, start = await asyncio.to_thread(contest.read_rules), contest.start(new_salt())
    table = await context.lobby.open(rules, contest.company(person), (start,), table_id)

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

    key = f"expert/{contest.id}"
    return (
        (await reviewer.stored([key]))[0] or await reviewer.work_out(key, play) or {"total": None}
    )


async def _keep(caller: Caller, contest: Contest) -> Contest:
    keep = schema.contests, contest.id, contest._asdict()
    return Contest(**await caller.context.database.write(documents.keep, *keep))


async def _find(caller: Caller, contest_id: str) -> Contest:
    is_possible, database = re.fullmatch(r"[a-z0-9-]{1,64}", contest_id), caller.context.database
    found = (
        await database.read(documents.find, schema.contests, contest_id) if is_possible else None
    )
    if not found:
        raise NotFoundError("contest.unknown")
    return Contest(**found)


async def _describe(caller: Caller, contest: Contest) -> Data:
    device_hash, database = tokens.fingerprint(caller.device or ""), caller.context.database
    own = await database.read(entries.of_device, contest.id, device_hash)
    finished = [
        each
        for each in await database.read(entries.finished, contest.id)
        # Once a day is over its cards are open, and a later result proves nothing.
        if each == own or each.played_at < (contest.closes_at or time.time())
    ]
    sign = 1 if contest.rules["winner"] == "highest" else -1
    totals = [each.summary["totals"][contest.seat] for each in finished]
    ranked = sorted(zip(totals, finished, strict=True), key=lambda pair: -sign * pair[0])

    def name_of(entry: entries.Entered) -> str:
        if contest.setter and contests.challenge_id(entry.table_id) == contest.id:
            return str(contest.setter["name"])
        return str(entry.summary["players"][contest.seat])

    results = [
        {"name": name_of(each), "total": total, "is_own": each == own}
        for place, (total, each) in enumerate(ranked)
        if place < _MOST_RESULTS or each == own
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
