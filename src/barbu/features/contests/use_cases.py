"""Making a contest, entering it, and reading its results."""

from __future__ import annotations

import datetime as dt
from functools import partial

from barbu.engine.players import read_name
from barbu.features.contests import sql
from barbu.features.contests.model import Contest, contest_state, new_challenge, new_daily
from barbu.features.contests.protocol import ContestState, ExpertsResult, MadeChallenge
from barbu.features.reviews.sql import find_results, keep_result
from barbu.features.rules.given import find_preset
from barbu.features.tables.live.open_tables import OpenTables
from barbu.features.tables.live.views import bot_status
from barbu.features.tables.model import commands, seating, sequels
from barbu.features.tables.model.dealing import salt_for
from barbu.features.tables.model.decide import decide
from barbu.features.tables.model.room import Mode
from barbu.features.tables.requests import NewPlayer
from barbu.features.tables.sizes import table_bytes
from barbu.features.tables.sql.use_cases import rebuilt_summary
from barbu.features.tables.visits import SHOWING, arrival, visit
from barbu.refusals import ForbiddenError, NotFoundError, RequestError
from barbu.rules.fields import Field
from barbu.service import tokens
from barbu.service.app import App, Caller
from barbu.service.charges import storing
from barbu.service.damage import decoding, require
from barbu.service.protocol import Created, Language
from barbu.service.review_queue import ReviewQueue, require_kernel
from barbu.service.sql.database import Database
from barbu.service.use_case import use_case


@use_case("GET /daily/{preset_id}", is_private=True)
async def read_daily(caller: Caller, preset_id: str) -> ContestState:
    """Gives today's daily deal, which is drawn when first asked for. Days turn at midnight UTC."""
    app, rules = caller.app, find_preset(preset_id)
    day = dt.datetime.fromtimestamp(app.clock.now(), dt.UTC).date()
    daily_id = f"{day}-{rules.id}"
    if not await app[Database].read(sql.find, daily_id):
        daily = await app.off_loop(new_daily, daily_id, rules, day, app.shuffler.new_key())
        await app[Database].write(sql.keep, daily)
    return await read_contest(caller, daily_id)


@use_case("POST /tables/{table_id}/challenge", is_private=True)
async def make_challenge(caller: Caller, table_id: str, body: NewPlayer) -> MadeChallenge:
    """Makes a challenge of a finished game, for others to play the same cards.

    A game that was itself part of a contest gives that contest, so each player still has one try.
    The reply then has a `sender`, by which `read_contest` names the caller.
    """
    found = await visit(caller, table_id)
    app, table, seat = caller.app, found.live.table, found.live.room.seat_of(found.seated)
    table.require_over()
    if await found.deals_open_to_all() is not None:
        raise ForbiddenError("night.sealed")
    if table.room.mode and table.room.mode.contest:
        return {"id": table.room.mode.contest, "sender": tokens.challenge_id(table_id)}
    name = read_name(Field(body["name"], "name", RequestError))
    contest = await app.off_loop(new_challenge, table_id, table, seat, name, app.shuffler.new_key())
    setter = table.room.player_at(seat)
    assert setter
    entry = partial(sql.enter, contest=contest, player=setter)
    if table.room.challenge:  # the seat may have moved to a device that has no entry yet
        await app[Database].write(entry, table_id)
    await found.send(sequels.set_challenge(found.seated, contest.id), lambda _: entry)
    return {"id": contest.id, "sender": None}


@use_case("GET /contests/{contest_id}", is_private=True)
async def read_contest(caller: Caller, contest_id: str, sender: str | None = None) -> ContestState:
    """Shows a contest and its results. Those that came after a daily deal's day are ranked last."""
    app, contest = caller.app, await _find(caller.app, contest_id)
    entries = []
    for entry in await app[Database].read(sql.finished_and_own, contest_id, caller.player):
        summary = entry.summary or await rebuilt_summary(app, entry.table_id)
        entries.append(entry._replace(summary=summary))
    has_names = not contest.setter and any(each.is_own and each.is_over for each in entries)
    known = await app[Database].read(sql.acquaintances, caller.player) if has_names else set()
    return await app.off_loop(contest_state, contest, entries, sender, known)


@use_case("POST /contests/{contest_id}/entries", cookie="needed", is_private=True)
async def enter_contest(
    caller: Caller, contest_id: str, body: NewPlayer, lang: Language = "en"
) -> Created:
    """Opens the player's table in a contest. One who has entered before gets the same again."""
    app, contest = caller.app, await _find(caller.app, contest_id)
    actor = caller.as_player()
    if bot_status(app.thinker, contest.seats) != "ready":
        require_kernel(app.thinker)
    person, _ = arrival(actor, body["name"], body.get("portrait"))
    own = contest_id, caller.player
    table_id = await app[Database].read(sql.entered_table, *own) or app.shuffler.new_id()
    room, start = contest.room(person, lang), contest.start(salt_for(app.shuffler.new_key(), 0))
    entry = partial(sql.enter, contest=contest, player=caller.player)
    size = await app.off_loop(table_bytes, contest.parsed_rules, len(room.seats))
    async with storing(caller, size):
        if await app[OpenTables].open_as(
            table_id, actor, contest.parsed_rules, room, [start], entry
        ):
            return {"id": table_id}
    entered = await app[Database].read(sql.entered_table, *own)
    live = await app[OpenTables].find_fresh(entered or table_id)
    await live.send(seating.relist(contest.seat, caller.player))
    return {"id": live.id}


@use_case("GET /contests/{contest_id}/expert", is_private=True)
async def read_experts_result(caller: Caller, contest_id: str) -> ExpertsResult:
    """Gives the total that the `expert` bot makes in the player's seat of a daily deal."""
    app, contest = caller.app, await _find(caller.app, contest_id)
    if contest.kind != "daily":
        raise NotFoundError("contest.unknown")
    await _require_unsealed(caller, contest.mode)
    key, seed = f"expert/{contest_id}", contest.seed

    async def play() -> ExpertsResult:
        table = contest.experts_table()
        while (turn := (game := table.require_started().game).turn) is not None:
            level = table.room.seats[turn].bot or "expert"
            move = await app.thinker.choose(level, game.view(turn), seed, can_wait=True)
            table = table.after(decide(table, commands.AutoMove(turn, table.seq, move, "bot")))
        result = ExpertsResult(total=game.totals[contest.seat])
        return await app[Database].write(keep_result, key, result, ExpertsResult)

    stored = await app[Database].read(find_results, [key], ExpertsResult)
    return stored.get(key) or await app[ReviewQueue].result(key, play) or {"total": None}


async def _find(app: App, contest_id: str) -> Contest:
    contest = await app[Database].read(sql.find, contest_id)
    if contest is None:
        raise NotFoundError("contest.unknown")

    def try_out() -> None:
        with decoding("contest", contest_id):
            require(contest.id == contest_id)
            contest.experts_table()

    await app.off_loop(try_out)
    return contest


@SHOWING.listen
async def _require_unsealed(caller: Caller, mode: Mode) -> None:
    """While its day lasts, a daily deal is shown only to those who have finished it."""
    if mode.contest and caller.app.clock.now() < mode.sealed_until:
        own = mode.contest, caller.player
        if not await caller.app[Database].read(sql.has_finished, *own):
            raise ForbiddenError("contest.sealed")
