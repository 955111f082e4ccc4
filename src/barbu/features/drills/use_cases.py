"""Drills: fresh positions by principle, and one's own mistakes, which come back until learnt."""

from __future__ import annotations

from collections.abc import Mapping
from typing import cast

from barbu.coach.drills.puzzle import (
    Puzzle,
    key_of,
    lacking_in,
    puzzle_at,
    view_of,
    without_names,
)
from barbu.coach.drills.schedule import Schedule
from barbu.coach.principles import PRINCIPLES
from barbu.coach.verdicts import DealReview
from barbu.engine.deal import Deal, positions
from barbu.errors import quoted
from barbu.features.drills import protocol
from barbu.features.drills.store import MistakeStore
from barbu.features.rules.given import read_given_rules
from barbu.features.tables.live.deal_view import deal_state, finished_tricks, refusals
from barbu.features.tables.model.room import Room
from barbu.refusals import BusyError, DamagedError, NotFoundError, RequestError
from barbu.rules.page import rules_page
from barbu.rules.setup import set_up
from barbu.rules.writer import rules_to_data
from barbu.service.app import HEAVY, App, Caller
from barbu.service.damage import decoding
from barbu.service.protocol import Id, Language
from barbu.service.review_queue import require_kernel
from barbu.service.use_case import use_case

MOST_MISTAKES = 100  # for one player
_MOST_OPTIONS = 20  # a big table has hundreds of ways to double


@use_case("POST /drills/{principle}", runs="device first")
async def find_drill(
    caller: Caller, principle: str, body: protocol.DrillWanted, lang: Language = "en"
) -> protocol.FreshDrill:
    """Finds a position in which that principle gives the one clearly best move."""
    thinker = caller.app.thinker
    if principle not in PRINCIPLES:
        raise NotFoundError("drill.no_such_principle", value=quoted(principle))
    caller.spend("requests", 5 * HEAVY)
    rules = await read_given_rules(caller, body["rules"])
    players = body.get("players", rules.default_players)
    await caller.app.off_loop(set_up, rules, players)
    require_kernel(thinker)
    if thinker.status() != "ready":
        raise BusyError("hint.warming")
    thinker.require_capacity()
    puzzle = await thinker.find_puzzle(rules, players, principle, body["seed"])
    if puzzle is None:
        raise NotFoundError("drill.none_found")

    def fresh() -> protocol.FreshDrill:
        is_given = puzzle["rules"] == rules_to_data(rules)
        return {**_drill(puzzle, lang), "is_by_given_rules": is_given}

    return await caller.app.off_loop(fresh)


@use_case("GET /mistakes", runs="anywhere")
async def list_mistakes(caller: Caller) -> list[protocol.OwnMistake]:
    """Lists the player's mistakes: the soonest due first, and the learnt last."""
    schedules = await caller.app[MistakeStore].mistakes_of(caller.player)
    order = sorted(schedules.items(), key=lambda e: (e[1].due_at is None, e[1].due_at or 0, e[0]))
    return [_listed(key, schedule, caller.app.clock.now()) for key, schedule in order]


@use_case("GET /mistakes/{key}", runs="anywhere")
async def read_mistake(caller: Caller, key: Id, lang: Language = "en") -> protocol.Drill:
    """Gives a mistake as a drill. A damaged one is set aside, or it would come first for ever."""
    app, store = caller.app, caller.app[MistakeStore]
    caller.spend("requests", HEAVY)
    if (stored := await store.find_mistake(caller.player, key)) is None:
        raise NotFoundError("drill.no_such_mistake")
    try:
        with decoding("mistake", key):
            return await app.off_loop(_drill, cast(Puzzle, stored), lang)
    except DamagedError:
        await store.reschedule_mistake(caller.player, key, Schedule(0, None, app.clock.now()))
        raise


@use_case("POST /mistakes/{key}/answer", runs="anywhere")
async def answer_mistake(
    caller: Caller, key: Id, body: protocol.DrillAnswer
) -> protocol.OwnMistake:
    """Takes an answer to a mistake. Only the first one counts, each time that it is due."""
    store, now = caller.app[MistakeStore], caller.app.clock.now()
    drill = await read_mistake(caller, key)
    if body["move"] not in drill["legal_moves"]:
        raise RequestError("drill.not_an_option", value=quoted(body["move"]))
    before = (await store.mistakes_of(caller.player)).get(key, Schedule.new(now))
    after = before.after(body["move"] in drill["answers"], now)
    if after != before:
        await store.reschedule_mistake(caller.player, key, after)
    return _listed(key, after, now)


async def collect_mistakes(app: App, room: Room, seat: int, deal: Deal, review: DealReview) -> None:
    """Keeps the mistakes among a person's own decisions in a deal, as drills.

    They go to whoever has the seat, never to whoever asked for the review. A drill does not show
    the earlier deals, so a mistake that rests on the rivals' habits in those is left out.
    """
    owner = room.player_at(seat)
    is_practice = room.mode is not None and room.mode.kind == "practice"
    mistakes = [
        each
        for each in review["decisions"]
        if each["is_mistake"]
        and not each.get("rests_on_habits")
        and len(each["options"]) <= _MOST_OPTIONS
    ]
    if not owner or is_practice or not mistakes:
        return

    def puzzles() -> Mapping[str, Puzzle]:
        before, names = list(positions(deal)), [each.name for each in room.seats]
        made = [
            puzzle_at(
                before[each["index"]].view(seat),
                without_names(each, names, seat),
                [option["move"] for option in each["options"] if not option["cost"]],
            )
            for each in mistakes
        ]
        return {key_of(puzzle): puzzle for puzzle in made}

    found, schedule = await app.off_loop(puzzles), Schedule.new(app.clock.now())
    await app[MistakeStore].keep_mistakes(owner, found, schedule, MOST_MISTAKES)


def _listed(key: str, schedule: Schedule, now: float) -> protocol.OwnMistake:
    due_in = None if schedule.due_at is None else max(schedule.due_at - now, 0)
    return {"key": key, "streak": schedule.streak, "due_in": due_in}


def _drill(puzzle: Puzzle, language: str) -> protocol.Drill:
    view = view_of(puzzle)
    assert view.seat is not None
    return {
        "page": rules_page(view.rules, language, view.player_count),
        "winner": view.rules.winner,
        "seat": view.seat,
        "hand": view.hand,
        "legal_moves": view.legal_moves,
        "refusals": refusals(view),
        "deal": deal_state(view),
        "tricks": finished_tricks(view),
        "lacking": lacking_in(puzzle),
        "deals_left": view.terms.standing.deals_left,
        "advice": puzzle["advice"],
        "answers": puzzle["answers"],
    }
