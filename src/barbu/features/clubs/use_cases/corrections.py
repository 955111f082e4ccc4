"""What organisers put right about a game: who played it, when, and whether it counts."""

from __future__ import annotations

from collections.abc import Sequence

from sqlalchemy import Connection

from barbu.engine.players import read_name
from barbu.features.clubs import protocol
from barbu.features.clubs.counting import count_games
from barbu.features.clubs.model import holders
from barbu.features.clubs.model.club import Club
from barbu.features.clubs.model.holders import Holder, Holders
from barbu.features.clubs.model.replacing import take_over
from barbu.features.clubs.model.results import MemberId, deals_of
from barbu.features.clubs.sql import clubs, games, seasons
from barbu.features.clubs.sql import holders as stored_holders
from barbu.features.clubs.sql.games import StoredGame
from barbu.features.clubs.use_cases.clubs import (
    acting,
    as_organiser,
    holder_state,
    load_club,
    names_in,
)
from barbu.features.clubs.use_cases.games import arrival_of, require_past
from barbu.features.clubs.use_cases.one_seat_each import running_nights
from barbu.features.clubs.use_cases.standings import placings
from barbu.features.pads.live.open_pads import OpenPads
from barbu.features.tables.live.open_tables import OpenTables
from barbu.features.tables.sql import tables
from barbu.refusals import ConflictError, ForbiddenError, RequestError
from barbu.rules.fields import Field
from barbu.service.app import HEAVY, Caller
from barbu.service.protocol import Natural
from barbu.service.sql.database import Database
from barbu.service.use_case import use_case


@use_case("GET /clubs/{club_id}/games/{game_id}")
async def read_club_game(caller: Caller, club_id: str, game_id: str) -> protocol.GameSeats:
    """Says who has held each seat of a game and, once it counts, how the club has placed them."""
    named = names_in(await load_club(caller, club_id))
    await count_games(caller.app, club_id)

    def read(db: Connection) -> protocol.GameSeats:
        game = games.load(db, club_id, game_id)
        deals_done, is_over = _progress(db, game)
        return {
            "id": game.id,
            "kind": game.kind,
            "holders": [[holder_state(each, named) for each in seat] for seat in game.holders],
            "deals_done": deals_done,
            "is_over": is_over,
            "at": game.result["at"] if game.result else None,
            "season": game.season if game.result else None,
            "players": placings(game, named),
        }

    return await caller.app[Database].read(read)


@use_case("PATCH /clubs/{club_id}/games/{game_id}")
async def correct_game(
    caller: Caller, club_id: str, game_id: str, body: protocol.GameChanges
) -> None:
    """Lets an organiser say who played a game, date it, move it to another season, or strike it
    off the standings. Later ratings follow."""
    caller.spend("requests", HEAVY)
    require_past(caller.app, body)
    await count_games(caller.app, club_id)

    def correct(db: Connection) -> None:
        tables.lock(db, [game_id])
        game = games.load(db, club_id, game_id)
        if "holders" in body:
            club, (deals_done, _) = clubs.load(db, club_id), _progress(db, game)
            _keep_holders(db, club, game, _read_holders(club, game, body["holders"], deals_done))
        if "at" in body or "season" in body:
            known = seasons.of_club(db, club_id)
            season = seasons.chosen(known, body.get("season"), body.get("at"))
            games.move(db, game, season.number, body.get("at"))
        if "is_struck" in body:
            games.strike(db, club_id, game_id, body["is_struck"])

    await as_organiser(caller, club_id, correct)
    await caller.app[OpenPads].refresh(game_id)


@use_case("PUT /clubs/{club_id}/games/{game_id}/seats/{seat}")
async def seat_player(
    caller: Caller, club_id: str, game_id: str, seat: Natural, body: protocol.PadSeat
) -> None:
    """Lets an organiser seat a latecomer from the present deal.

    Online it is a member who has a device, in the place of a bot or of somebody who has gone.
    """
    (await load_club(caller, club_id)).require_organiser(await acting(caller))
    if len(body) != 1:
        raise RequestError("club.member_or_guest")

    def seat_on_pad(db: Connection) -> None:
        club, game = clubs.load(db, club_id), games.load(db, club_id, game_id)
        deals_done, is_over = _progress(db, game)
        if is_over:
            raise ConflictError("club.game_over")
        held, new = list(game.holders), _read_holder(club, game, body, deals_done)
        Field(seat, "seat", RequestError).integer(0, len(held) - 1)
        held[seat] = holders.followed_by(held[seat], new)
        _keep_holders(db, club, game, held)

    if "member" in body:
        (await load_club(caller, club_id)).member(body["member"])
    if (await caller.app[Database].read(games.load, club_id, game_id)).kind == "pad":
        await as_organiser(caller, club_id, seat_on_pad)
        await caller.app[OpenPads].refresh(game_id)
    elif "member" in body:
        await _seat_at_table(caller, club_id, game_id, seat, body["member"])
    else:
        raise RequestError("club.guests_ask")


async def _seat_at_table(
    caller: Caller, club_id: str, table_id: str, seat: int, member_id: MemberId
) -> None:
    actor, member = await acting(caller), (await load_club(caller, club_id)).member(member_id)
    if not member.person:
        raise RequestError("night.no_device", names=[member.name])

    def check(db: Connection, _: str) -> None:
        club = clubs.locked(db, club_id)
        club.require_organiser(actor)
        if club.member(member_id) != member:
            raise ConflictError("club.member_changed", name=member.name)
        # The table itself knows only the member's present device, and they may have had another.
        for night in running_nights(db, [table_id]):
            had = {
                (game.id, number)
                for game in games.among(db, night.table_ids).values()
                for number, own in enumerate(game.holders)
                if member_id in holders.members_of([own])
            }
            for game_id, drawn in zip(night.table_ids, night.draw.tables, strict=True):
                had |= {(game_id, n) for n, each in enumerate(drawn) if each == member_id}
            if had - {(table_id, seat)}:
                raise ForbiddenError("night.has_had_a_seat", name=member.name)

    live = await caller.app[OpenTables].find_fresh(table_id)
    await caller.app[OpenTables].hear_presence([live])
    await live.send(take_over(arrival_of(member), seat), lambda _: check, actor)


def _progress(db: Connection, game: StoredGame) -> tuple[int, bool]:
    """Gives how many deals of the game count so far, and whether it is over."""
    if game.result:
        return deals_of(game.result), True
    summary = games.summary_of(db, game.id)
    return (summary["deals_done"], bool(summary["winners"])) if summary else (0, True)


def _keep_holders(db: Connection, club: Club, game: StoredGame, held: Holders) -> None:
    holders.require_one_seat_each(held, club.all_members)
    stored_holders.correct(db, game, held, {each.id: each.name for each in club.all_members})


def _read_holders(
    club: Club,
    game: StoredGame,
    given: Sequence[Sequence[protocol.NewHolder] | None],
    deals_done: int,
) -> Holders:
    if not game.holders:
        raise ConflictError("club.not_started")
    if len(given) != len(game.holders):
        raise RequestError("entry.one_each", given=len(given), players=len(game.holders))
    latest = max(deals_done, *(seat[-1]["from_deal"] for seat in game.holders))
    held = []
    for seat, before in zip(given, game.holders, strict=True):
        if seat is None:
            held.append(before)
            continue
        starts = [each.get("from_deal", 0) for each in seat]
        if starts[0] or starts != sorted(set(starts)) or starts[-1] > latest:
            raise RequestError("club.holders_in_order", deals=latest + 1)
        bot_name = next((each["name"] for each in before if each["is_bot"]), "")
        own: list[Holder] = []
        for each, start in zip(seat, starts, strict=True):
            is_bot = game.kind == "table" and not each.keys() & {"member", "guest"}
            new = holders.bot(bot_name, start) if is_bot else _read_holder(club, game, each, start)
            own = holders.followed_by(own, new)
        held.append(own)
    return held


def _read_holder(club: Club, game: StoredGame, given: protocol.PadSeat, from_deal: int) -> Holder:
    if ("member" in given) == ("guest" in given):
        raise RequestError("club.member_or_guest")
    if "member" in given:
        return holders.member(club.member(given["member"], or_removed=True).id, from_deal)
    guests = (each for seat in game.holders for each in seat if not each["member"])
    if known := next((each for each in guests if each["name"] == given["guest"]), None):
        return holders.guest(known["name"], from_deal, known["person"])
    return holders.guest(read_name(Field(given["guest"], "guest", RequestError)), from_deal)
