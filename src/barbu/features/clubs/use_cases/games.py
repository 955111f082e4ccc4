"""A club's games outside its nights: a table that anybody may sit at, or a pad."""

from __future__ import annotations

import json
from collections.abc import Sequence
from dataclasses import replace

from sqlalchemy import Connection

from barbu.features.clubs import protocol
from barbu.features.clubs.model import holders
from barbu.features.clubs.model.club import Club
from barbu.features.clubs.model.results import Seating
from barbu.features.clubs.sql import clubs, games, seasons
from barbu.features.clubs.use_cases.clubs import acting, load_club
from barbu.features.pads.live.pad import Pad, new_pad
from barbu.features.pads.model.entries import read_entry
from barbu.features.pads.model.sheet import Sheet
from barbu.features.pads.sizes import pad_bytes
from barbu.features.pads.sql.use_cases import give_pen
from barbu.features.pads.store import StoredPad
from barbu.features.rules.given import read_given_rules
from barbu.features.tables.live.open_tables import OpenTables
from barbu.features.tables.model.room import AtClub
from barbu.features.tables.model.seating import ME, OPEN, Arrival, first_room
from barbu.features.tables.sizes import table_bytes
from barbu.locales import Translator
from barbu.refusals import ForbiddenError, NotFoundError, PlayerChangedError, RequestError
from barbu.rules.length import short_game
from barbu.rules.model import Rules
from barbu.rules.setup import set_up
from barbu.service import tokens
from barbu.service.app import App, Caller
from barbu.service.bus import FinishedGame
from barbu.service.charges import storing
from barbu.service.people import Actor, Member, Pen, Person, PlayerId
from barbu.service.protocol import CreatedWithToken, Language, RulesSource, Token
from barbu.service.sql.database import Database
from barbu.service.sql.people import write_as
from barbu.service.use_case import use_case

_CLOCKS_DIFFER_BY = 600  # seconds, at most


@use_case("POST /clubs/{club_id}/tables", 201)
async def open_club_table(
    caller: Caller, club_id: str, body: protocol.NewClubTable
) -> CreatedWithToken:
    """Lets a member open a table on the club's page. It counts for the members who play."""
    app, club, actor = caller.app, await load_club(caller, club_id), await acting(caller)
    own, rules = club.require_member(actor), await rules_for(caller, club, body.get("rules"))
    players = body.get("players", rules.default_players)
    setup = await app.off_loop(set_up, rules, players)
    host, token = (
        arrival_of(own)._replace(portrait=body.get("portrait")),
        actor.token_for(own.person),
    )
    room = first_room([ME, *[OPEN] * (players - 1)], host)
    room = replace(room, waits_for_host=True, club=AtClub(club_id))
    rules = short_game(setup) if body.get("short") else rules

    def require_same_member(db: Connection, _: str) -> None:
        if clubs.locked(db, club_id).require_member(actor).person != own.person:
            raise PlayerChangedError("player.gone")

    async with storing(caller, await app.off_loop(table_bytes, rules, players)):
        live = await app[OpenTables].open(actor, rules, room, extra=require_same_member)
    return {"id": live.id, "token": token}


@use_case("POST /clubs/{club_id}/pads", 201)
async def open_club_pad(
    caller: Caller, club_id: str, body: protocol.NewClubPad, lang: Language = "en"
) -> CreatedWithToken:
    """Lets a member open a pad. It has a token of its own, since a pad's link gives that away.

    Only an organiser may date a game from paper. Its one row is named in the language `lang`.
    """
    app, club, actor = caller.app, await load_club(caller, club_id), await acting(caller)
    is_dated = "at" in body or "season" in body
    require_role = Club.require_organiser if is_dated else Club.require_member
    require_role(club, actor)
    if is_dated and "totals" not in body:
        raise RequestError("field.missing", key="totals")
    require_past(app, body)
    rules, seats = await rules_for(caller, club, body.get("rules")), body["seats"]
    if any(len(seat) != 1 for seat in seats):
        raise RequestError("club.member_or_guest")
    names = [seat.get("guest") or club.member(seat.get("member", "")).name for seat in seats]
    members = [seat.get("member") for seat in seats]
    row = {"name": Translator(lang)("club.from_paper"), "points": body.get("totals")}
    pad_id = await app.off_loop(id_for_request, app, actor, club_id, body)
    pad = await app.off_loop(
        club_pad, app, pad_id, rules, names, members, row if "totals" in body else None
    )
    held = [
        [holders.member(member) if member else holders.guest(name)]
        for member, name in zip(members, pad.players, strict=True)
    ]
    person = Person(tokens.id_for(actor.secret or tokens.new_secret(), f"keeper {pad_id}"))
    keeper = Pen(person, actor.player, is_keeper=True, sponsor=actor.player)
    token = actor.token_for(keeper.person)

    def create(db: Connection) -> None:
        now = clubs.locked(db, club_id)
        require_role(now, actor)
        if games.club_of(db, pad_id):  # the request has been sent twice
            return
        for member in filter(None, members):
            now.member(member)
        games.create_pad(db, AtClub(club_id), pad, keeper, held)
        if is_dated:
            season = seasons.chosen(
                seasons.of_club(db, club_id), body.get("season"), body.get("at")
            )
            games.date_ahead(db, [pad.id], body.get("at", pad.created_at), season.number)

    app.require_space_in_store()
    async with storing(caller, await app.off_loop(pad_bytes, rules, len(names))):
        await write_as(app, actor, create)
    if "totals" in body:
        app.game_ends.tell(FinishedGame("pad", pad.id))
    return {"id": pad.id, "token": token}


@use_case("POST /clubs/{club_id}/pads/{pad_id}/pens")
async def take_club_pen(caller: Caller, club_id: str, pad_id: str) -> Token:
    """Gives a token for one of the club's pads to an organiser, or to a member whom it names."""
    actor = await acting(caller)
    own = (await load_club(caller, club_id)).require_member(actor)
    game = await caller.app[Database].read(games.load, club_id, pad_id)
    if game.kind != "pad":
        raise NotFoundError("club.unknown_game")

    async def sponsor(pad: Pad) -> PlayerId:
        if not own.is_organiser and own.id not in pad.place.named:
            raise ForbiddenError("club.not_your_pad")
        return actor.player

    return await give_pen(caller, actor, pad_id, sponsor)


def arrival_of(member: Member) -> Arrival:
    """A member is one person at all the club's tables, so their token works at each."""
    assert member.person
    assert member.player
    return Arrival(member.person, member.player, member.name)


async def rules_for(caller: Caller, club: Club, given: RulesSource) -> Rules:
    """Reads the given rules, or else the club's own."""
    source = club.rules if given is None else given
    if source is None:
        raise RequestError("field.missing", key="rules")
    return await read_given_rules(caller, source, is_stored=given is None)


def id_for_request(app: App, actor: Actor, club_id: str, body: protocol.Repeatable) -> str:
    """Gives the id of what a request makes, which is the same if it is repeated after a lost reply.

    Nobody can guess it without the caller's secret.
    """
    if "attempt" in body and actor.secret:
        return tokens.id_for(actor.secret, json.dumps([club_id, body], sort_keys=True))
    return app.shuffler.new_id()


def require_past(app: App, body: protocol.Dated) -> None:
    if body.get("at", 0) > app.clock.now() + _CLOCKS_DIFFER_BY:
        raise RequestError("club.future_date")


def club_pad(
    app: App,
    pad_id: str,
    rules: Rules,
    names: Sequence[str],
    members: Seating,
    only_row: object = None,
) -> StoredPad:
    """Makes an empty pad, or one that has ended with its `only_row`."""
    stored = [name for name, member in zip(names, members, strict=True) if member]
    sheet = Sheet.new(rules, names, stored)
    if only_row:
        sheet = replace(sheet.with_entry(0, read_entry(sheet.setup, only_row)), is_ended=True)
    return new_pad(pad_id, sheet, app.clock.now())
