"""Daily deals and challenges: the same cards and the same bots for everybody."""

from __future__ import annotations

import datetime as dt
import random
import re
from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from typing import Literal, NamedTuple

from barbu.engine.players import read_name
from barbu.engine.shuffle import deal_hands
from barbu.features.contests import sql
from barbu.features.contests.protocol import (
    ContestResult,
    ContestState,
    ExpertsResult,
    MadeChallenge,
)
from barbu.features.contests.sql import Contest, Entry
from barbu.features.reviews.sql import find_results, keep_result
from barbu.features.rules.given import find_preset, once_each
from barbu.features.tables.live.open_tables import OpenTables
from barbu.features.tables.live.views import bot_status
from barbu.features.tables.model import commands
from barbu.features.tables.model.dealing import salt_for, seed_for
from barbu.features.tables.model.decide import decide, require_over
from barbu.features.tables.model.events import Script, Started
from barbu.features.tables.model.room import Mode, Room, Seat
from barbu.features.tables.model.seating import ME, first_room
from barbu.features.tables.model.state import Table
from barbu.features.tables.protocol import NewPlayer
from barbu.features.tables.sizes import table_bytes
from barbu.features.tables.use_cases.aids import aids_of
from barbu.features.tables.visits import SHOWING, new_person, visit
from barbu.refusals import ForbiddenError, NotFoundError, NoTokenError, RequestError
from barbu.rules.fields import Field
from barbu.rules.loading import read_untrusted
from barbu.rules.model import Rules
from barbu.rules.setup import set_up
from barbu.rules.writer import rules_to_data
from barbu.service import tokens
from barbu.service.app import App, Caller
from barbu.service.charges import storing
from barbu.service.damage import decoding, require
from barbu.service.protocol import Created
from barbu.service.review_queue import ReviewQueue, require_kernel
from barbu.service.sql.database import Database
from barbu.service.use_case import use_case

_DAILY_DEALS = 4
_DAILY_BOTS = "strong"
_MOST_RESULTS = 50


class _CheckedContest(NamedTuple):
    contest: Contest
    rules: Rules

    @classmethod
    def of(cls, contest_id: str, contest: Contest) -> _CheckedContest:
        """It is tried out, which is work for `off_loop`."""
        with decoding("contest", contest_id):
            require(contest.id == contest_id)
            checked = cls(contest, read_untrusted(dict(contest.rules)).rules)
            checked.experts_table()
            return checked

    @property
    def kind(self) -> Literal["daily", "challenge"]:
        return "challenge" if self.contest.setter else "daily"

    @property
    def seat(self) -> int:
        return self.contest.seats.index(ME)

    def is_late(self, entry: Entry) -> bool:
        """Once a day is over its cards are open, and a later result proves nothing."""
        return 0 < self.contest.closes_at < entry.played_at

    def room(self, person: Seat) -> Room:
        mode = Mode(self.kind, self.contest.id, self.contest.closes_at, None)
        return replace(first_room(person, self.contest.seats), mode=mode)

    def start(self, salt: str | None) -> Started:
        _, _, _, declarer, hands, seed, *_ = self.contest
        script = Script(hands=hands, seed=seed)
        if self.contest.moves:
            script["moves"] = self.contest.moves
        return Started(declarer, hands[0], (), salt, script)

    def experts_table(self) -> Table:
        return Table(self.rules, self.room(Seat("Expert")), b"").after([self.start(None)])


@use_case("GET /daily/{preset_id}", is_private=True)
async def read_daily(caller: Caller, preset_id: str) -> ContestState:
    """Today's, which is drawn when it is first asked for. The day turns at midnight UTC."""
    app, rules = caller.app, find_preset(preset_id)
    day = dt.datetime.fromtimestamp(app.clock.now(), dt.UTC).date()
    daily_id = f"{day}-{rules.id}"
    if not await app[Database].read(sql.find, daily_id):
        draw = partial(_new_daily, daily_id, rules, day, app.shuffler.new_key())
        await app[Database].write(sql.keep, await app.off_loop(draw))
    return await read_contest(caller, daily_id)


@use_case("POST /tables/{table_id}/challenge", is_private=True)
async def make_challenge(caller: Caller, table_id: str, body: NewPlayer) -> MadeChallenge:
    """A game that was itself on fixed cards gives its own contest, with its one try each.
    The reply then has a `sender`, by which `read_contest` names the caller."""
    found = await visit(caller, table_id)
    app, table, seat = caller.app, found.live.table, found.live.room.seat_of(found.player)
    require_over(table)
    if await found.deals_open_to_all() is not None:
        raise ForbiddenError("night.sealed")
    if table.room.mode and table.room.mode.contest:
        return {"id": table.room.mode.contest, "sender": tokens.challenge_id(table_id)}
    name = read_name(Field(body["name"], "name", RequestError))
    make = partial(_new_challenge, table_id, table, seat, name, app.shuffler.new_key())
    contest = await app.off_loop(make)
    setter = table.room.seats[seat].device_hash or found.player
    entry = partial(sql.enter, contest=contest, device_hash=setter)
    if table.room.challenge:  # the seat may have moved to a device that has no entry yet
        await app[Database].write(entry, table_id)
    await found.live.send(commands.SetChallenge(found.player, contest.id), lambda _: entry)
    return {"id": contest.id, "sender": None}


@use_case("GET /contests/{contest_id}", is_private=True)
async def read_contest(caller: Caller, contest_id: str, sender: str | None = None) -> ContestState:
    """Results that came after a daily deal's day are marked as late, and follow the others."""
    app, checked = caller.app, await _find(caller.app, contest_id)
    own, finished = await app[Database].read(sql.entry_of, contest_id, caller.player_hash), []
    for entry in await app[Database].read(sql.finished_entries, contest_id):
        summary = entry.summary or await app[OpenTables].rebuilt_summary(entry.table_id)
        finished.append(entry._replace(summary=summary))
    return await app.off_loop(_contest_state, checked, own, finished, sender)


@use_case("POST /contests/{contest_id}/entries", cookie="needed", is_private=True)
async def enter_contest(caller: Caller, contest_id: str, body: NewPlayer) -> Created:
    """A device that has entered before gets the same table again."""
    app, checked = caller.app, await _find(caller.app, contest_id)
    if not caller.player_key:
        raise NoTokenError("contest.needs_cookie")
    if bot_status(app.thinker, checked.contest.seats) != "ready":
        require_kernel(app.thinker)
    person, _ = new_person(body["name"], caller.player_key)
    own = contest_id, caller.player_hash
    table_id = await app[Database].read(sql.entered_table, *own) or app.shuffler.new_id()
    room, start = checked.room(person), checked.start(salt_for(app.shuffler.new_key(), 0))
    room = room.with_portrait(checked.seat, body.get("portrait"))
    entry = partial(sql.enter, contest=checked.contest, device_hash=caller.player_hash)
    size = await app.off_loop(table_bytes, checked.rules, len(room.seats))
    async with storing(caller, size):
        if await app[OpenTables].open_as(table_id, checked.rules, room, [start], entry):
            return {"id": table_id}
    entered = await app[Database].read(sql.entered_table, *own)
    live = await app[OpenTables].find(entered or table_id)
    await live.refresh()
    token = tokens.token_for(caller.player_key, live.room.seats[checked.seat].ticket or "")
    await live.send(commands.Relist(tokens.fingerprint(token), caller.player_hash))
    return {"id": live.id}


@use_case("GET /contests/{contest_id}/expert", is_private=True)
async def read_experts_result(caller: Caller, contest_id: str) -> ExpertsResult:
    """What `expert` makes of a daily deal, in the player's seat."""
    app, checked = caller.app, await _find(caller.app, contest_id)
    if checked.kind != "daily":
        raise NotFoundError("contest.unknown")
    await _require_unsealed(caller, contest_id, checked.contest.closes_at)
    key, seed = f"expert/{contest_id}", checked.contest.seed

    async def play() -> ExpertsResult:
        table = checked.experts_table()
        while (turn := (game := table.require_started().game).turn) is not None:
            level = table.room.seats[turn].bot or "expert"
            move = await app.thinker.choose(level, game.view(turn), seed, can_wait=True)
            table = table.after(decide(table, commands.AutoMove(turn, table.seq, move, "bot")))
        result = ExpertsResult(total=game.totals[checked.seat])
        return await app[Database].write(keep_result, ExpertsResult, key, result)

    stored = await app[Database].read(find_results, ExpertsResult, [key])
    return stored.get(key) or await app[ReviewQueue].result(key, play) or {"total": None}


async def _find(app: App, contest_id: str) -> _CheckedContest:
    is_possible = re.fullmatch(r"[a-z0-9-]{1,64}", contest_id)
    contest = await app[Database].read(sql.find, contest_id) if is_possible else None
    if contest is None:
        raise NotFoundError("contest.unknown")
    return await app.off_loop(_CheckedContest.of, contest_id, contest)


def _new_daily(daily_id: str, whole: Rules, day: dt.date, key: bytes) -> Contest:
    lots, contracts = random.Random(key), list(dict.fromkeys(whole.play))
    drawn = lots.sample(contracts, min(_DAILY_DEALS, len(contracts)))
    rules = once_each(whole, [name for name in contracts if name in drawn])
    setup = set_up(rules, rules.default_players)
    return Contest(
        daily_id,
        rules_to_data(rules),
        [ME, *[_DAILY_BOTS] * (setup.player_count - 1)],
        lots.randrange(setup.player_count),
        [deal_hands(setup, key, index) for index in range(len(rules.play))],
        lots.getrandbits(48),
        dt.datetime.combine(day + dt.timedelta(1), dt.time(), dt.UTC).timestamp(),
    )


def _new_challenge(table_id: str, table: Table, seat: int, name: str, key: bytes) -> Contest:
    game, seed = (position := table.require_started()).game, position.seed
    return Contest(
        tokens.challenge_id(table_id),
        rules_to_data(table.rules),
        [each.bot or ME for each in table.room.seats],
        game.finished_deals[0].declarer,
        [deal.dealt for deal in game.finished_deals],
        seed_for(key) if seed is None else seed,
        setter={"name": name, "total": game.totals[seat]},
        moves=[[move for _, move in deal.history] for deal in game.finished_deals],
        aids=aids_of(table, seat),
    )


def _contest_state(
    checked: _CheckedContest, own: Entry | None, entries: Sequence[Entry], sender: str | None
) -> ContestState:
    (contest, rules), seat, results = checked, checked.seat, {}
    for entry in entries:
        if (summary := entry.summary) and seat < len(summary["players"]):
            is_own = own is not None and entry.table_id == own.table_id
            name, total = summary["players"][seat], summary["totals"][seat]
            results[tokens.challenge_id(entry.table_id)] = ContestResult(
                name=name, total=total, is_own=is_own, is_late=checked.is_late(entry), aids=()
            )
    if contest.setter and (setters := results.get(contest.id)):
        setters["name"], setters["aids"] = contest.setter["name"], contest.aids
    ranked = sorted(results.values(), key=lambda r: (r["is_late"], -rules.sign * r["total"]))
    shown = [each for place, each in enumerate(ranked) if place < _MOST_RESULTS or each["is_own"]]
    passer = results.get(sender or "")
    return {
        "id": contest.id,
        "kind": checked.kind,
        "rules_name": dict(rules.name.versions),
        "winner": rules.winner,
        "deal_count": len(contest.hands),
        "closes_at": contest.closes_at or None,
        "setter": contest.setter,
        "own": {"table": own.table_id, "is_over": own.is_over} if own else None,
        "finished": len(results),
        "results": shown if own and own.is_over else None,
        "setters_aids": contest.aids,
        "sender": {"name": passer["name"], "total": passer["total"]} if passer else None,
    }


async def _require_unsealed(caller: Caller, contest_id: str | None, until: float) -> None:
    """While its day lasts, a daily deal is shown only to those who have finished it."""
    if contest_id and caller.app.clock.now() < until:
        own = await caller.app[Database].read(sql.entry_of, contest_id, caller.player_hash)
        if not own or not own.is_over:
            raise ForbiddenError("contest.sealed")


@SHOWING.listen
async def _require_table_unsealed(caller: Caller, mode: Mode) -> None:
    await _require_unsealed(caller, mode.contest, mode.sealed_until)
