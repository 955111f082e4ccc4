"""Founding a club, its page, its settings and its invitation."""

from __future__ import annotations

import json
import logging
from collections.abc import Callable, Mapping
from typing import Concatenate, ParamSpec, TypeVar

from sqlalchemy import Connection

from barbu.engine.players import read_name
from barbu.features.clubs import protocol
from barbu.features.clubs.model.club import Club
from barbu.features.clubs.model.holders import Holder, count_people
from barbu.features.clubs.model.night import Night
from barbu.features.clubs.model.results import MemberId
from barbu.features.clubs.sql import clubs, games, nights
from barbu.features.clubs.sql.games import StoredGame
from barbu.features.rules.given import read_given_rules
from barbu.features.tables.live.open_tables import OpenTables
from barbu.refusals import RequestError
from barbu.rules.fields import Field
from barbu.rules.writer import rules_to_data
from barbu.service import tokens
from barbu.service.app import HEAVY, App, Caller
from barbu.service.charges import storing
from barbu.service.people import Actor, Member, new_person, newcomer
from barbu.service.protocol import Id, RuleFile, RulesSource
from barbu.service.sizes import json_bytes
from barbu.service.sql.database import Database
from barbu.service.sql.people import admit, write_as
from barbu.service.use_case import use_case

NAME_LENGTH = 60
_NIGHTS_SHOWN = 12

P = ParamSpec("P")
T = TypeVar("T")
Names = Mapping[MemberId | None, protocol.Named]


@use_case("POST /clubs", 201, cookie="needed")
async def found_club(caller: Caller, body: protocol.NewClub) -> protocol.FoundedClub:
    """Founds a club, with the caller as its first member and organiser."""
    name = read_name(Field(body["name"], "name", RequestError), NAME_LENGTH)
    organiser = read_name(Field(body["organiser"], "organiser", RequestError))
    app, rules = caller.app, await _read_house_rules(caller, body.get("rules"))
    actor = caller.as_anybody()
    club_id = await app.off_loop(id_for_request, app, actor, "", body)
    founder = Member(tokens.new_id(), organiser, True, new_person(), actor.player)

    def found(db: Connection) -> protocol.FoundedClub:
        clubs.create(db, Club(club_id, name, rules, False, 0, [founder]), app.clock.now())
        return _invite(db, actor, clubs.locked(db, club_id))

    async with storing(caller, json_bytes(rules)):
        return await write_as(app, actor, found)


@use_case("GET /clubs")
async def list_clubs(caller: Caller) -> list[protocol.ClubOnHomePage]:
    """Lists the caller's own clubs, and then those that the server's owner lets be listed."""
    app = caller.app
    return await app[Database].read(clubs.for_home_page, caller.player, app.clock.now())


@use_case("GET /clubs/{club_id}")
async def read_club(caller: Caller, club_id: str) -> protocol.ClubState:
    """Shows a club's members, games in play and latest nights to anybody who has its id."""
    app, club = caller.app, await load_club(caller, club_id)
    own = club.own_member(await acting(caller))
    return {
        "id": club_id,
        "name": club.name,
        "rules": club.rules,
        "is_listed": club.is_listed,
        "is_approved": club.is_approved,
        "own": member_state(own) if own else None,
        "members": list(map(member_state, club.members)),
        "games": await app[Database].read(games.in_play, club_id, app.clock.now()),
        "nights": await app[Database].read(_latest_nights, club_id),
        "night_count": await app[Database].read(nights.count, club_id),
        "edition": club.edition,
        "playing": await app[Database].read(nights.still_playing, club_id, app.clock.now()),
    }


@use_case("GET /clubs/{club_id}/nights")
async def list_nights(
    caller: Caller, club_id: str, before: Id | None = None
) -> list[protocol.NightSummary]:
    """Lists the twelve latest nights, or the twelve `before` the night with that id."""
    await load_club(caller, club_id)
    return await caller.app[Database].read(_latest_nights, club_id, before)


@use_case("PATCH /clubs/{club_id}")
async def change_club(caller: Caller, club_id: str, body: protocol.ClubChanges) -> None:
    """Lets an organiser change the club. `rules` are its house rules, or null for none."""
    actor = await acting(caller)
    (await load_club(caller, club_id)).require_organiser(actor)
    rules = await _read_house_rules(caller, body.get("rules"))
    caller.spend("bytes", json_bytes(rules) if rules else 0)

    def change(db: Connection) -> bool:
        """Says whether the club has begun to wait for approval."""
        club = clubs.locked(db, club_id)
        club.require_organiser(actor)
        name = Field(body.get("name", club.name), "name", RequestError)
        changed = club._replace(
            name=read_name(name, NAME_LENGTH, stored=[club.name]),
            rules=rules if "rules" in body else club.rules,
            is_listed=body.get("is_listed", club.is_listed),
        )
        clubs.keep(db, changed)
        return changed.awaits_approval and not club.awaits_approval

    if await write_as(caller.app, actor, change):
        logging.getLogger("barbu.admin").info(
            "A club asks to be listed; see `barbu admin club list`"
        )


@use_case("DELETE /clubs/{club_id}")
async def delete_club(caller: Caller, club_id: str) -> None:
    """Lets an organiser delete the club for good. Its games stay with those who have them."""
    caller.spend("requests", HEAVY)
    await caller.app[OpenTables].catch_up(
        await as_organiser(caller, club_id, clubs.remove, club_id)
    )


@use_case("PUT /clubs/{club_id}/invitation")
async def show_invitation(caller: Caller, club_id: str) -> protocol.Invitation:
    """Gives an organiser their own invitation to the club, which is the same each time they ask."""
    return await _own_invitation(caller, club_id, renews=False)


@use_case("POST /clubs/{club_id}/invitation")
async def renew_invitation(caller: Caller, club_id: str) -> protocol.Invitation:
    """Gives an organiser a new invitation. All earlier ones, and personal links, stop working."""
    return await _own_invitation(caller, club_id, renews=True)


async def acting(caller: Caller) -> Actor:
    """At a club a caller acts by their token or, if they sent none, by their cookie."""
    if caller.device and not caller.token:
        return caller.as_player()
    return await caller.as_bearer() or Actor(newcomer(), caller.token, caller.app.clock.now())


async def as_organiser(
    caller: Caller,
    club_id: str,
    query: Callable[Concatenate[Connection, P], T],
    *args: P.args,
    **named: P.kwargs,
) -> T:
    """Runs a query with the club locked, in a transaction in which the caller is an organiser."""
    actor = await acting(caller)

    def checked(db: Connection) -> T:
        clubs.locked(db, club_id).require_organiser(actor)
        return query(db, *args, **named)

    return await write_as(caller.app, actor, checked)


async def load_club(caller: Caller, club_id: str) -> Club:
    return await caller.app[Database].read(clubs.load, club_id)


def id_for_request(app: App, actor: Actor, club_id: str, body: protocol.Repeatable) -> str:
    """Gives the id of what a request makes, which is the same if it is repeated after a lost reply.

    Nobody can guess it without the caller's secret.
    """
    if "attempt" in body and actor.secret:
        return tokens.id_for(actor.secret, json.dumps([club_id, body], sort_keys=True))
    return app.shuffler.new_id()


def names_in(club: Club) -> Names:
    """Names everybody who may have played in the club's games. None stands for a bot or a guest."""
    names = [(None, ""), *((each.id, each.name) for each in club.all_members)]
    return {member: {"member": member, "name": name} for member, name in names}


def player_state(holder: Holder, named: Names) -> protocol.Sitter:
    name = holder["name"] or named.get(holder["member"], named[None])["name"]
    return {"member": holder["member"], "name": name, "is_bot": holder["is_bot"]}


def holder_state(holder: Holder, named: Names) -> protocol.SeatHolder:
    return {**player_state(holder, named), "from_deal": holder["from_deal"]}


def member_state(member: Member) -> protocol.ClubMember:
    return {
        "member": member.id,
        "name": member.name,
        "is_organiser": member.is_organiser,
        "has_device": member.person is not None,
    }


def night_summary(night: Night, stored: Mapping[str, StoredGame]) -> protocol.NightSummary:
    held = [stored[each].holders if each in stored else [] for each in night.table_ids]
    return {
        "id": night.id,
        "at": night.at,
        "rules_name": night.rules_name,
        "is_duplicate": night.is_duplicate,
        "is_over": night.is_over,
        "people": count_people(held, night.draw.tables),
    }


def _latest_nights(
    db: Connection, club_id: str, before: str | None = None
) -> list[protocol.NightSummary]:
    found = nights.latest(db, club_id, _NIGHTS_SHOWN, before)
    stored = games.among(db, [each for night in found for each in night.table_ids])
    return [night_summary(night, stored) for night in found]


async def _own_invitation(caller: Caller, club_id: str, renews: bool) -> protocol.Invitation:
    actor = await acting(caller)

    def invite(db: Connection) -> protocol.Invitation:
        club = clubs.locked(db, club_id)
        if renews:
            clubs.keep(db, club := club._replace(edition=club.edition + 1))
            clubs.end_links(db, club)
        return {"invitation": _invite(db, actor, club)["invitation"]}

    return await write_as(caller.app, actor, invite)


def _invite(db: Connection, actor: Actor, club: Club) -> protocol.FoundedClub:
    """Gives an organiser of a locked club their token and their invitation.

    That is derived from the token, so that it can be shown again without being kept.
    """
    own = club.require_organiser(actor)
    token = actor.token_for(own.person)
    invitation = tokens.derived(token, f"invitation {club.edition}")
    actor.give("invitation", club.id, invitation, club.edition)
    admit(db, actor)
    return {"id": club.id, "member": own.id, "token": token, "invitation": invitation}


async def _read_house_rules(caller: Caller, given: RulesSource) -> RuleFile | None:
    if given is None:
        return None
    caller.spend("requests", HEAVY)
    return await caller.app.off_loop(rules_to_data, await read_given_rules(caller, given))
