"""A club's seasons: the standings, a member's figures, and the games that they come from."""

from __future__ import annotations

from barbu.engine.players import is_same_name, name_key, read_name
from barbu.features.clubs import protocol
from barbu.features.clubs.counting import count_games, tally_season
from barbu.features.clubs.model.club import Club
from barbu.features.clubs.model.standings import NO_FORM, NO_RECORD, Form, Tally, order_of
from barbu.features.clubs.sql import games, seasons
from barbu.features.clubs.sql.seasons import Season
from barbu.features.clubs.use_cases.clubs import (
    NAME_LENGTH,
    acting,
    as_organiser,
    load_club,
    names_in,
)
from barbu.features.pads.model.spreadsheet import as_text, csv_of
from barbu.locales import Translator
from barbu.refusals import ConflictError, NotFoundError, RequestError
from barbu.rules.fields import Field
from barbu.service.app import HEAVY, App, Caller
from barbu.service.people import Member
from barbu.service.protocol import File, Language, Natural
from barbu.service.sql.database import Database
from barbu.service.use_case import use_case

MOST_SEASONS = 200


@use_case("GET /clubs/{club_id}/standings")
async def read_standings(
    caller: Caller, club_id: str, season: Natural | None = None
) -> protocol.Standings:
    """Ranks the members in a season, by default the present one. Tables and pads count alike."""
    app, club = caller.app, await load_club(caller, club_id)
    known, number = await _seasons(app, club_id, season)
    stored = await app[Database].read(seasons.load, club_id, number)
    if stored.tallied < stored.games:
        stored, _ = await tally_season(app, club_id, number)
    is_present = number == known[-1].number
    lines = [
        (member, stored.forms.get(member.id, NO_FORM))
        for member in sorted(club.all_members, key=lambda each: name_key(each.name))
        if (not member.is_removed if is_present else member.id in stored.forms)
    ]
    lines.sort(key=lambda line: order_of(line[1]))
    return {
        "season": number,
        "seasons": [
            {"number": each.number, "name": each.name, "started_at": each.started_at}
            for each in known
        ],
        "standings": [_standing(*line) for line in lines],
    }


@use_case("GET /clubs/{club_id}/csv", file="text/csv")
async def export_standings(
    caller: Caller, club_id: str, season: Natural | None = None, lang: Language = "en"
) -> File:
    """Gives a season's standings as a spreadsheet."""
    read, say = await read_standings(caller, club_id, season), Translator(lang)
    head = [say(f"club.columns.{name}") for name in ("name", "games", "wins", "place", "rating")]
    rows = [
        [as_text(each["name"]), each["games"], each["wins"], each["mean_place"], each["rating"]]
        for each in read["standings"]
    ]
    return File(csv_of([head, *rows], lang), "text/csv", f"barbu-club-{read['season']}.csv")


@use_case("GET /clubs/{club_id}/members/{member_id}")
async def read_member(
    caller: Caller, club_id: str, member_id: str, season: Natural | None = None
) -> protocol.MemberSeason:
    """Shows a member's season: their rating after each game, averages, and games against rivals."""
    caller.spend("requests", HEAVY)
    app, club = caller.app, await load_club(caller, club_id)
    member = club.member(member_id, or_removed=True)
    _, number = await _seasons(app, club_id, season)
    _, tally = await tally_season(app, club_id, number, member_id)
    return await app.off_loop(_member_season, club, member, number, tally)


@use_case("POST /clubs/{club_id}/seasons")
async def start_season(caller: Caller, club_id: str, body: protocol.NewSeason) -> None:
    """Lets an organiser start a season, with fresh ratings. Games that end later count in it."""
    (await load_club(caller, club_id)).require_organiser(await acting(caller))
    app, name = caller.app, read_name(Field(body["name"], "name", RequestError), NAME_LENGTH)
    known, latest = await _seasons(app, club_id, None)
    if len(known) >= MOST_SEASONS:
        raise ConflictError("club.too_many_seasons", most=MOST_SEASONS)
    is_taken, now = any(is_same_name(each.name, name) for each in known), app.clock.now()
    if is_taken or not await as_organiser(
        caller, club_id, seasons.add, club_id, latest + 1, name, now
    ):
        raise ConflictError("club.season_exists", name=name)


@use_case("GET /clubs/{club_id}/games")
async def list_club_games(
    caller: Caller, club_id: str, season: Natural | None = None, before: Natural | None = None
) -> list[protocol.ClubGame]:
    """Lists the twenty latest games of a season, or the twenty `before` that number."""
    named = names_in(await load_club(caller, club_id))
    _, number = await _seasons(caller.app, club_id, season)
    return [
        {
            "id": game.id,
            "kind": game.kind,
            "number": game.number or 0,
            "at": result["at"],
            "night": game.night_id,
            "is_struck": game.is_struck,
            "players": [
                {**named[member], "total": result["totals"][seat], "place": result["places"][seat]}
                for seat, member in enumerate(result["members"])
            ],
        }
        for game in await caller.app[Database].read(games.finished, club_id, number, before)
        if (result := game.result)
    ]


@use_case("PATCH /clubs/{club_id}/games/{game_id}")
async def strike_game(
    caller: Caller, club_id: str, game_id: str, body: protocol.GameChanges
) -> None:
    """Lets an organiser strike a game off the standings, or put it back. Later ratings follow."""
    caller.spend("requests", HEAVY)
    await as_organiser(caller, club_id, games.strike, club_id, game_id, body["is_struck"])


async def _seasons(app: App, club_id: str, wanted: int | None) -> tuple[list[Season], int]:
    """Counts new games. Gives all the seasons, and the number of the wanted or the present one."""
    await count_games(app, club_id)
    known = await app[Database].read(seasons.of_club, club_id)
    if wanted is not None and not 1 <= wanted <= len(known):
        raise NotFoundError("club.unknown_season")
    return known, wanted or len(known)


def _standing(member: Member, form: Form) -> protocol.Standing:
    return {
        "member": member.id,
        "name": member.name,
        "games": form["games"],
        "wins": form["wins"],
        "mean_place": round(form["places"] / form["games"], 2) if form["games"] else None,
        "rating": form["rating"],
    }


def _member_season(club: Club, member: Member, season: int, tally: Tally) -> protocol.MemberSeason:
    record, named = tally["records"].get(member.id, NO_RECORD), names_in(club)
    rivals = sorted(record["rivals"].items(), key=lambda each: -sum(each[1]))
    return {
        **_standing(member, record["form"]),
        "season": season,
        "history": [{"at": at, "rating": rating} for at, rating in record["history"]],
        "contracts": [
            {**tally["names"][key], "deals": deals, "average": round(points / deals, 1)}
            for key, (deals, points) in record["contracts"].items()
        ],
        "rivals": [
            {**named[rival], "ahead": ahead, "level": level, "behind": behind}
            for rival, (ahead, level, behind) in rivals
        ],
    }
