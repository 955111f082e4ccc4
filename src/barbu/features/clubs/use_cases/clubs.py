"""Founding a club, its page, its settings and its invitation."""

from __future__ import annotations

from barbu.engine.players import read_name
from barbu.features.clubs import protocol
from barbu.features.clubs.access import ClubVisit, member_state, visit_club
from barbu.features.clubs.changes import change
from barbu.features.clubs.sql import clubs, games, nights
from barbu.features.clubs.stored import Club, Member, NightProgress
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
_RECENT_SECONDS = 14 * 24 * 3600  # after which an unfinished game is no longer news


@use_case("POST /clubs", 201, cookie="needed")
async def found_club(caller: Caller, body: protocol.NewClub) -> protocol.FoundedClub:
    name = read_name(Field(body["name"], "name", RequestError), NAME_LENGTH)
    organiser = read_name(Field(body["organiser"], "organiser", RequestError))
    rules = await _read_house_rules(caller, body.get("rules"))
    issued, token = tokens.issue(caller.player_key)
    founder, salt = Member(tokens.new_id(), organiser, True, *issued), tokens.new_id()
    invitation = _invitation(token, salt)
    club_id = caller.app.shuffler.new_id()
    club = Club(club_id, name, rules, False, salt, [tokens.fingerprint(invitation)], 0, [founder])
    async with storing(caller, json_bytes(rules)):
        await caller.app[Database].write(clubs.create, club, caller.app.clock.now())
    return {"id": club_id, "member": founder.id, "token": token, "invitation": invitation}


@use_case("GET /clubs")
async def list_clubs(caller: Caller) -> list[protocol.ClubOnHomePage]:
    """The caller's own, and then those that have asked to be listed."""
    since = caller.app.clock.now() - _RECENT_SECONDS
    return list(await caller.app[Database].read(clubs.for_player, caller.player_hash, since))


@use_case("GET /clubs/{club_id}")
async def read_club(caller: Caller, club_id: str) -> protocol.ClubState:
    """Anybody who has its address may."""
    found = await visit_club(caller, club_id)
    since = caller.app.clock.now() - _RECENT_SECONDS
    return {
        "id": club_id,
        "name": found.club.name,
        "rules": found.club.rules,
        "is_listed": found.club.is_listed,
        "own": member_state(found.own) if found.own else None,
        "members": list(map(member_state, found.members)),
        "games": await caller.app[Database].read(games.in_play, club_id, since),
        "nights": list(
            map(
                night_summary,
                await caller.app[Database].read(nights.latest, club_id, _NIGHTS_SHOWN),
            )
        ),
    }


@use_case("PATCH /clubs/{club_id}")
async def change_club(caller: Caller, club_id: str, body: protocol.ClubChanges) -> None:
    """For an organiser. `rules` are the club's house rules, or null for none."""
    (await visit_club(caller, club_id)).require_organiser()
    rules = await _read_house_rules(caller, body.get("rules"))
    caller.spend("bytes", json_bytes(rules) if rules else 0)

    def changed(found: ClubVisit) -> Club:
        found.require_organiser()
        club = found.club
        return club._replace(
            name=read_name(
                Field(body.get("name", club.name), "name", RequestError),
                NAME_LENGTH,
                stored=[club.name],
            ),
            rules=rules if "rules" in body else club.rules,
            is_listed=body.get("is_listed", club.is_listed),
        )

    await change(caller, club_id, changed)


@use_case("PUT /clubs/{club_id}/invitation")
async def show_invitation(caller: Caller, club_id: str) -> protocol.Invitation:
    """For an organiser. Each has their own, which is the same every time."""
    return await _invite(caller, club_id, None)


@use_case("POST /clubs/{club_id}/invitation")
async def renew_invitation(caller: Caller, club_id: str) -> protocol.Invitation:
    """For an organiser. No earlier one works any more."""
    return await _invite(caller, club_id, tokens.new_id())


def night_summary(progress: NightProgress) -> protocol.NightSummary:
    night = progress.night
    return {
        "id": night.id,
        "at": night.at,
        "rules_name": night.rules_name,
        "is_duplicate": night.is_duplicate,
        "is_over": progress.is_over,
        "people": sum(bool(member) for table in night.draw.tables for member in table),
    }


async def _invite(caller: Caller, club_id: str, new_salt: str | None) -> protocol.Invitation:
    def own_invitation(found: ClubVisit) -> str:
        return _invitation(found.token_of(found.require_organiser()), new_salt or found.club.salt)

    def changed(found: ClubVisit) -> Club:
        club = found.club._replace(salt=new_salt, invitations=[]) if new_salt else found.club
        known = dict.fromkeys([*club.invitations, tokens.fingerprint(own_invitation(found))])
        return club._replace(invitations=list(known)[-_MOST_INVITATIONS:])

    return {"invitation": own_invitation(await change(caller, club_id, changed))}


def _invitation(token: str, salt: str) -> str:
    """Derived, so that it can be shown again though only its hash is stored."""
    return tokens.token_for(token, f"invitation {salt}")


async def _read_house_rules(caller: Caller, given: RulesSource) -> RuleFile | None:
    if given is None:
        return None
    caller.spend("requests", HEAVY)
    rules = await read_given_rules(caller, given)
    return await caller.app.off_loop(lambda: rules_to_data(rules))
