"""Hints, reviews, and trying a position again."""

from __future__ import annotations

import hashlib
import json
from collections.abc import AsyncIterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import partial
from typing import Any, NamedTuple, cast

from barbu.coach.quality import MARKS, game_quality, losses_by_principle, to_work_on
from barbu.coach.summary import summarise
from barbu.coach.verdicts import METHOD, DealReview, without_bots_moves
from barbu.engine.deal import Deal, positions
from barbu.engine.record import notes_on_rules, parse_record, read_record, write_record
from barbu.features.analysis.model import as_given
from barbu.features.drills.use_cases import collect_mistakes
from barbu.features.reviews import protocol
from barbu.features.reviews.names import by_name, by_number, stand_in_names
from barbu.features.reviews.store import ReviewStore
from barbu.features.tables.live.deal_view import deal_state
from barbu.features.tables.live.open_tables import OpenTables
from barbu.features.tables.live.views import players_of
from barbu.features.tables.model.aids import take_hint
from barbu.features.tables.model.anonymity import namesakes_for_practice
from barbu.features.tables.model.dealing import log_of
from barbu.features.tables.model.room import Mode, Origin, Room, Seat
from barbu.features.tables.model.seating import Arrival
from barbu.features.tables.model.state import Table
from barbu.features.tables.sizes import REVIEW_BYTES, table_bytes
from barbu.features.tables.visits import visit
from barbu.refusals import BusyError, ForbiddenError, NotFoundError, RequestError, StorageError
from barbu.rules.caching import MEGABYTE, Cache
from barbu.rules.fields import Field
from barbu.rules.model import Rules
from barbu.rules.page import RulesPage, rules_page
from barbu.rules.setup import Setup
from barbu.rules.text_files import CodePage
from barbu.service import tokens
from barbu.service.app import HEAVY, MOVES_PER_REQUEST, MOVES_READ_PER_REQUEST, App, Caller
from barbu.service.charges import storing
from barbu.service.damage import decoding
from barbu.service.people import PlayerId, new_person
from barbu.service.protocol import CreatedWithToken, Language, Message, Natural, message_of
from barbu.service.review_queue import ReviewQueue, require_kernel
from barbu.service.sizes import blank_bytes
from barbu.service.use_case import use_case

_PRACTICE_BOTS = "expert"
_REPLAYS_BYTES = 8 * MEGABYTE
_BYTES_PER_RULES_BYTE, _BYTES_PER_MOVE = 20, 200  # in memory

_Replay = tuple[Setup, tuple[str, ...], tuple[Deal, ...]]


class _Reviewed(NamedTuple):
    """The game under review: a table's finished deals, or all of an uploaded record's."""

    rules: Rules
    room: Room
    deals: tuple[Deal, ...]
    is_table: bool

    @property
    def names(self) -> list[str]:
        return [seat.name for seat in self.room.seats]

    def seat(self, given: int | None, player: PlayerId) -> int:
        """Checks the seat to review. The default is the reader's, or the first person's."""
        if given is not None:
            return Field(given, "seat", RequestError).integer(0, len(self.names) - 1)
        own = self.room.find_player(player)
        people = (number for number, seat in enumerate(self.room.seats) if not seat.bot)
        return next(people) if own is None else own

    def deal(self, number: int) -> Deal:
        if not 0 <= number < len(self.deals):
            raise NotFoundError("review.no_such_deal")
        return self.deals[number]

    def shown(self, number: int, review: DealReview) -> DealReview:
        """Gives a deal's stored review with today's names, and only the person's own decisions."""
        return by_name(without_bots_moves(review, self.deals[number]), self.names)

    @property
    def stand_ins(self) -> list[str]:
        return stand_in_names(len(self.room.seats))

    def keys(self, seat: int) -> list[str]:
        """Gives each deal's review a key: a hash of the game so far, wherever it came from."""
        unmarked = [replace(deal, by_bot=()) for deal in self.deals]
        record = write_record(self.rules, self.names, unmarked)
        written = record.pop("deals")
        head = [METHOD, seat, {**record, "players": None}]
        digest, keys = hashlib.sha256(json.dumps(head).encode()), []
        for deal in written:
            digest.update(json.dumps(deal).encode())
            keys.append(digest.hexdigest()[:32])
        return keys


class _Replays:
    """The records that were last read. Each request of a review would replay the whole game."""

    def __init__(self, app: App) -> None:
        self._cache = Cache(_REPLAYS_BYTES)

    def of(self, record_id: str, record: object) -> _Replay:
        return self._cache.find(record_id, partial(read_record, record), _replay_bytes)


def _replay_bytes(replay: _Replay) -> int:
    setup, _, deals = replay
    moves = sum(len(deal.history) for deal in deals)
    return _BYTES_PER_RULES_BYTE * blank_bytes(setup) + _BYTES_PER_MOVE * moves


@use_case("GET /tables/{table_id}/hint", runs="anywhere")
async def give_hint(caller: Caller, table_id: str) -> protocol.Hint:
    """Gives the coach's advice to the seat in turn."""
    found, thinker = await visit(caller, table_id), caller.app.thinker
    live = found.live
    position, seat = live.table.require_started(), live.room.seat_of(found.seated)
    if not live.room.permissions.hints:
        raise ForbiddenError("hint.off")
    if seat != position.game.turn:
        raise ForbiddenError("table.not_your_turn")
    if not live.hint or live.hint[0] is not position:
        require_kernel(thinker)
        if thinker.status() != "ready":
            raise BusyError("hint.warming")
        caller.spend("requests", 3 * HEAVY)
        names = [each.name for each in live.room.seats]
        live.hint = position, await thinker.hint(position.game.view(seat), names)
    advice = live.hint[1]
    if not live.room.seats[seat].had_hint:
        with suppress(StorageError):  # the next hint tries again
            await found.send(take_hint(found.seated))
    return {"seq": position.seq, **advice}


@use_case("POST /reviews", 201, runs="device first", takes_record=True)
async def upload_record(
    caller: Caller, content: bytes, lang: Language = "en", code_page: int | None = None
) -> protocol.UploadedRecord:
    """Takes a record's file for review, however it was saved. A table is reviewed by its id."""
    caller.spend("requests", HEAVY)

    def read() -> tuple[Mapping[str, object], list[Message]]:
        record, notes = parse_record(content, CodePage(lang, code_page))
        setup, names, deals = caller.app[_Replays].of(record_id, record)
        notes += notes_on_rules(record, setup.rules)
        return write_record(setup.rules, names, deals), list(map(message_of, notes))

    record_id = caller.app.shuffler.new_id()
    async with storing(caller, len(content)):
        record, notes = await caller.app.off_loop(read)
        await caller.app[ReviewStore].keep_record(record_id, record)
    return {"id": record_id, "notes": notes}


@use_case("GET /reviews/{review_id}", runs="anywhere")
async def read_review(
    caller: Caller, review_id: str, seat: int | None = None, first: Natural = 0, wait: bool = True
) -> protocol.Review:
    """Works out one more deal, from `first` on, and gives all so far. Ask until `is_done`."""
    app, game = caller.app, await _find(caller, review_id)
    own = game.seat(seat, caller.player)
    keys = await app.off_loop(game.keys, own)
    reviews = await _stored(app, keys)

    async def review(n: int) -> DealReview:
        made = await app.thinker.review(game.deals[: n + 1], own, game.stand_ins)
        return await _keep_review(app, game, n, own, keys[n], by_number(made))

    missing = sorted((n for n, done in enumerate(reviews) if not done), key=lambda n: n < first)
    for n in missing[:1] if wait else ():
        caller.spend("bytes", REVIEW_BYTES)
        reviews[n] = await app[ReviewQueue].result(keys[n], partial(review, n))
    return await app.off_loop(_review_so_far, review_id, game, own, reviews)


async def review_unasked(app: App, table: Table, seat: int) -> AsyncIterator[DealReview]:
    """Reviews and stores a table's deals in spare time, and yields the person's own decisions."""
    deals = table.finished_deals()
    game = _Reviewed(table.rules, table.room, deals, is_table=True)
    for number, key in enumerate(await app.off_loop(game.keys, seat)):
        (made,) = await _stored(app, [key])
        so_far = deals[: number + 1]
        made = made or by_number(await app.thinker.review_unasked(so_far, seat, game.stand_ins))
        review = await _keep_review(app, game, number, seat, key, made)
        yield game.shown(number, review)


@use_case("GET /reviews/{review_id}/deals/{number}", runs="anywhere")
async def read_reviewed_deal(
    caller: Caller, review_id: str, number: int, seat: Natural = 0
) -> protocol.OpenDeal:
    app, game = caller.app, await _find(caller, review_id)
    deal, seat = game.deal(number), game.seat(seat, caller.player)
    key = (await app.off_loop(game.keys, seat))[number]
    (review,) = await _stored(app, [key])
    states = await app.off_loop(lambda: [deal_state(each.view(None)) for each in positions(deal)])
    return {
        "hands": deal.dealt,
        "moves": [{"seat": mover, "move": move} for mover, move in deal.history],
        "by_bot": deal.by_bot,
        "positions": states,
        "decisions": game.shown(number, review)["decisions"] if review else None,
        "position": await app.off_loop(as_given, deal, seat),
    }


@use_case("GET /reviews/{review_id}/rules", runs="anywhere", is_private=True)
async def read_review_rules(caller: Caller, review_id: str, lang: Language = "en") -> RulesPage:
    game = await _find(caller, review_id)
    return await caller.app.off_loop(rules_page, game.rules, lang, len(game.names))


@use_case(
    "POST /reviews/{review_id}/practice", 201, cookie="needed", runs="anywhere", is_private=True
)
async def practise(caller: Caller, review_id: str, body: protocol.Practice) -> CreatedWithToken:
    """Opens a table of one's own at that position, in the seat that was to move."""
    game, number = await _find(caller, review_id), body["deal"]
    deal = game.deal(number)
    index = Field(body["index"], "index", RequestError).integer(0, len(deal.history) - 1)
    seat = deal.history[index][0]
    actor = caller.as_anybody()
    own = Arrival(new_person(), actor.player, game.names[seat])
    token = actor.token_for(own.person)
    bots = tuple(Seat(name, _PRACTICE_BOTS) for name in game.names)
    score = deal.scores[seat] if deal.is_over else None
    origin = Origin(review=review_id, deal=number, index=index, score=score)
    # A contest's cards stay sealed, and so do a duplicate night's.
    mode = replace(
        game.room.mode or Mode("practice", None, 0, None), kind="practice", origin=origin
    )
    room = Room(bots, host=seat, mode=mode, club=game.room.club)
    room = room.with_sittings(own.sitting, *namesakes_for_practice(game.room, actor.player))
    room = room.with_seat(seat, own.seat)
    app, earlier = caller.app, game.deals[:number]
    caller.spend("requests", sum(len(each.history) for each in earlier) // MOVES_PER_REQUEST)
    async with storing(caller, await app.off_loop(table_bytes, game.rules, len(bots), earlier)):
        events = await app.off_loop(log_of, (*earlier, deal), index)
        live = await app[OpenTables].open(actor, game.rules, room, events, copied=earlier)
    return {"id": live.id, "token": token}


async def _stored(app: App, keys: Sequence[str]) -> list[DealReview | None]:
    found = await app[ReviewStore].find_reviews(keys)
    return [found.get(key) for key in keys]


async def _keep_review(
    app: App, game: _Reviewed, number: int, seat: int, key: str, made: DealReview
) -> DealReview:
    """Stores a review's mistakes before the review itself, which is then never made again."""
    await collect_mistakes(app, game.room, seat, game.deals[number], game.shown(number, made))
    return await app[ReviewStore].keep_review(key, made)


async def _find(caller: Caller, review_id: str) -> _Reviewed:
    caller.spend("requests", HEAVY)
    could_be_one = tokens.could_be_id(review_id)
    record = await caller.app[ReviewStore].find_record(review_id) if could_be_one else None
    if record is not None:
        with decoding("record", review_id):
            moves = sum(len(deal["moves"]) for deal in cast(Any, record)["deals"])
        caller.spend("requests", moves // MOVES_READ_PER_REQUEST)
        with decoding("record", review_id):
            setup, names, deals = await caller.app.off_loop(
                caller.app[_Replays].of, review_id, record
            )
        begun = tuple(deal for deal in deals if deal.history)
        return _Reviewed(setup.rules, Room(tuple(map(Seat, names))), begun, is_table=False)
    try:
        live = await caller.app[OpenTables].find(review_id)
        token = caller.token if caller.token and await live.person_of(caller.token) else None
        found = await visit(caller._replace(token=token), review_id, looks_back=True)
    except NotFoundError:
        raise NotFoundError("review.unknown") from None
    table = found.live.table
    table.require_started()
    return _Reviewed(table.rules, table.room, await found.open_deals(), is_table=True)


def _review_so_far(
    review_id: str, game: _Reviewed, seat: int, reviews: Sequence[DealReview | None]
) -> protocol.Review:
    reviews = [each and game.shown(n, each) for n, each in enumerate(reviews)]
    decisions = [each for review in reviews if review for each in review["decisions"]]
    return {
        "id": review_id,
        "seat": seat,
        "players": players_of(game.room),
        "winner": game.rules.winner,
        "is_table": game.is_table,
        "is_done": all(reviews),
        "deals": [_overview(*pair, seat) for pair in zip(game.deals, reviews, strict=True)],
        "summary": summarise(game.deals, reviews, seat),
        "quality": {
            "figure": game_quality(decisions) if all(reviews) else None,
            "marks": MARKS,
            "has_hints": game.room.seats[seat].had_hint,
            "work_on": to_work_on([losses_by_principle(decisions)]) if all(reviews) else None,
        },
    }


def _overview(deal: Deal, review: DealReview | None, seat: int) -> protocol.ReviewedDeal:
    decisions = review["decisions"] if review else []
    return {
        "contract": deal.contract,
        "score": deal.scores[seat] if deal.is_over else None,
        "lost": round(sum(each["cost"] for each in decisions), 2) if review else None,
        "mistakes": sum(each["is_mistake"] for each in decisions),
    }
