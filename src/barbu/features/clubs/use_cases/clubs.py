"""Founding a club, its page, its settings and its invitation."""

from __future__ import annotations

from collections.abc import Mapping

from barbu.engine.players import read_name
from barbu.features.clubs import protocol
from barbu.features.clubs.model.club import Club, Member
from barbu.features.clubs.model.night import Night
from barbu.features.clubs.model.results import MemberId
from barbu.features.clubs.sql import clubs, games, nights
from barbu.features.rules.given import read_given_rules
from barbu.refusals import RequestError
from barbu.rules.fields import Field
from barbu.rules.writer import rules_to_data
from barbu.service import tokens
from barbu.service.app import HEAVY, Caller
from barbu.service.charges import storing
from barbu.service.protocol import RuleFile, RulesSource
from barbu.service.sizes import json_bytes
from barbu.service.sql.database import Database
from barbu.service.use_case import use_case

NAME_LENGTH = 60
_MOST_INVITATIONS = 50
_NIGHTS_SHOWN = 12

Names = Mapping[MemberId | None, protocol.Named]


@use_case("POST /clubs", 201, cookie="needed")
async def found_club(caller: Caller, body: protocol.NewClub) -> protocol.FoundedClub:
    """Founds a club, with the caller as its first member and organiser."""
    name = read_name(Field(body["name"], "name", RequestError), NAME_LENGTH)
    organiser = read_name(Field(body["organiser"], "organiser", RequestError))
    app, rules = caller.app, await _read_house_rules(caller, body.get("rules"))
    issued, token = tokens.issue(caller.player_key)
    founder, salt = Member(tokens.new_id(), organiser, True, *issued), tokens.new_id()
    club_id, invitation = app.shuffler.new_id(), _invitation(token, salt)
    club = Club(club_id, name, rules, False, salt, [tokens.fingerprint(invitation)], [founder])
    async with storing(caller, json_bytes(rules)):
        await app[Database].write(clubs.create, club, app.clock.now())
    return {"id": club_id, "member": founder.id, "token": token, "invitation": invitation}


@use_case("GET /clubs")
async def list_clubs(caller: Caller) -> list[protocol.ClubOnHomePage]:
    """Lists the caller's own clubs, and then those that have asked to be listed."""
    app = caller.app
    return await app[Database].read(clubs.for_home_page, caller.player_hash, app.clock.now())


@use_case("GET /clubs/{club_id}")
async def read_club(caller: Caller, club_id: str) -> protocol.ClubState:
    """Shows a club's members, games in play and latest nights to anybody who has its id."""
    app, club = caller.app, await load_club(caller, club_id)
    own = club.own_member(caller)
    latest = await app[Database].read(nights.latest, club_id, _NIGHTS_SHOWN)
    return {
        "id": club_id,
        "name": club.name,
        "rules": club.rules,
        "is_listed": club.is_listed,
        "own": member_state(own) if own else None,
        "members": list(map(member_state, club.members)),
        "games": await app[Database].read(games.in_play, club_id, app.clock.now()),
        "nights": list(map(night_summary, latest)),
    }


@use_case("PATCH /clubs/{club_id}")
async def change_club(caller: Caller, club_id: str, body: protocol.ClubChanges) -> None:
    """Lets an organiser change the club. `rules` are its house rules, or null for none."""
    (await load_club(caller, club_id)).require_organiser(caller)
    rules = await _read_house_rules(caller, body.get("rules"))
    caller.spend("bytes", json_bytes(rules) if rules else 0)

    def changed(club: Club) -> Club:
        club.require_organiser(caller)
        name = Field(body.get("name", club.name), "name", RequestError)
        return club._replace(
            name=read_name(name, NAME_LENGTH, stored=[club.name]),
            rules=rules if "rules" in body else club.rules,
            is_listed=body.get("is_listed", club.is_listed),
        )

    await caller.app[Database].write(clubs.change, club_id, changed)


@use_case("PUT /clubs/{club_id}/invitation")
async def show_invitation(caller: Caller, club_id: str) -> protocol.Invitation:
    """Gives an organiser their own invitation to the club, which is the same every time."""
    return await _invite(caller, club_id, None)


@use_case("POST /clubs/{club_id}/invitation")
async def renew_invitation(caller: Caller, club_id: str) -> protocol.Invitation:
    """Gives an organiser a new invitation. All earlier ones, whoever's they were, stop working."""
    return await _invite(caller, club_id, tokens.new_id())


async def load_club(caller: Caller, club_id: str) -> Club:
    return await caller.app[Database].read(clubs.load, club_id)


def names_in(club: Club) -> Names:
    """Names everybody who may have played in the club's games. None stands for a bot or a guest."""
    names = [(None, ""), *((each.id, each.name) for each in club.all_members)]
    return {member: {"member": member, "name": name} for member, name in names}


def member_state(member: Member) -> protocol.ClubMember:
    return {
        "member": member.id,
        "name": member.name,
        "is_organiser": member.is_organiser,
        "has_device": member.token_hash is not None,
    }


def night_summary(night: Night) -> protocol.NightSummary:
    return {
        "id": night.id,
        "at": night.at,
        "rules_name": night.rules_name,
        "is_duplicate": night.is_duplicate,
        "is_over": night.is_over,
        "people": sum(bool(member) for table in night.draw.tables for member in table),
    }


async def _invite(caller: Caller, club_id: str, new_salt: str | None) -> protocol.Invitation:
    def own_invitation(club: Club) -> str:
        return _invitation(club.require_organiser(caller).token(caller), club.salt)

    def changed(club: Club) -> Club:
        club = club._replace(salt=new_salt, invitations=[]) if new_salt else club
        known = dict.fromkeys([*club.invitations, tokens.fingerprint(own_invitation(club))])
        return club._replace(invitations=list(known)[-_MOST_INVITATIONS:])

    club = await caller.app[Database].write(clubs.change, club_id, changed)
    return {"invitation": own_invitation(club)}


def _invitation(token: str, salt: str) -> str:
    """An invitation is derived, so that it can be shown again though only its hash is stored."""
    return tokens.token_for(token, f"invitation {salt}")


async def _read_house_rules(caller: Caller, given: RulesSource) -> RuleFile | None:
    if given is None:
        return None
    caller.spend("requests", HEAVY)
    return await caller.app.off_loop(rules_to_data, await read_given_rules(caller, given))
