"""A club's seasons: the standings, a member's figures, and the games that they come from."""

from __future__ import annotations

from collections.abc import Sequence

from sqlalchemy import Connection

from barbu.engine.players import is_same_name, name_key, read_name
from barbu.features.clubs import protocol
from barbu.features.clubs.counting import count_games, tally_season
from barbu.features.clubs.model import holders
from barbu.features.clubs.model.club import Club
from barbu.features.clubs.model.results import deals_of
from barbu.features.clubs.model.standings import NO_FORM, NO_RECORD, Form, Tally, order_of
from barbu.features.clubs.sql import clubs, games, seasons
from barbu.features.clubs.sql.games import StoredGame
from barbu.features.clubs.sql.seasons import Season
from barbu.features.clubs.use_cases.clubs import (
    NAME_LENGTH,
    Names,
    acting,
    as_organiser,
    load_club,
    names_in,
    player_state,
)
from barbu.features.pads.model.spreadsheet import as_text, csv_of
from barbu.locales import Translator
from barbu.refusals import ConflictError, RequestError
from barbu.rules.fields import Field
from barbu.service.app import HEAVY, App, Caller
from barbu.service.people import Member
from barbu.service.protocol import File, Language, Natural
from barbu.service.sql.database import Database
from barbu.service.use_case import use_case

MOST_SEASONS = 200
_COLUMNS = ("rank", "name", "games", "wins", "place", "rating", "club", "season")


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
    if number == known[-1].number:
        listed = club.members
    else:
        played = stored.forms.keys() - set(stored.left_out)
        listed = [member for member in club.all_members if member.id in played]
    lines = [
        (member, stored.forms.get(member.id, NO_FORM))
        for member in sorted(listed, key=lambda each: name_key(each.name))
    ]
    lines.sort(key=lambda line: order_of(line[1]))
    ratings = [form["rating"] for _, form in lines if form["games"]]
    return {
        "season": number,
        "seasons": [
            {"number": each.number, "name": each.name, "started_at": each.started_at}
            for each in known
        ],
        "standings": [_standing(*line) for line in lines],
        "ranks": [
            ratings.index(form["rating"]) + 1 if form["games"] else None for _, form in lines
        ],
        "version": f"{stored.games}.{stored.edition}",
    }


@use_case("GET /clubs/{club_id}/csv", file="text/csv")
async def export_standings(
    caller: Caller, club_id: str, season: Natural | None = None, lang: Language = "en"
) -> File:
    """Gives a season's standings as a spreadsheet."""
    read, say = await read_standings(caller, club_id, season), Translator(lang)
    club = await load_club(caller, club_id)
    season_name = read["seasons"][read["season"] - 1]["name"] or say("club.first_season")
    rows = [
        [
            rank,
            as_text(each["name"] or say("club.former_member")),
            each["games"],
            each["wins"],
            each["mean_place"],
            each["rating"] if each["games"] else None,
            as_text(club.name),
            as_text(season_name),
        ]
        for rank, each in zip(read["ranks"], read["standings"], strict=True)
    ]
    head = [say(f"club.columns.{name}") for name in _COLUMNS]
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
    await count_games(caller.app, club_id)

    def start(db: Connection) -> None:
        known = seasons.of_club(db, club_id)
        if len(known) >= MOST_SEASONS:
            raise ConflictError("club.too_many_seasons", most=MOST_SEASONS)
        removed = [each.id for each in clubs.load(db, club_id).all_members if each.is_removed]
        seasons.change(db, club_id, len(known), left_out=removed)
        seasons.add(db, club_id, len(known) + 1, _free_name(body, known), caller.app.clock.now())

    await as_organiser(caller, club_id, start)


@use_case("PATCH /clubs/{club_id}/seasons/{number}")
async def rename_season(
    caller: Caller, club_id: str, number: Natural, body: protocol.NewSeason
) -> None:
    """Lets an organiser rename a season."""

    def rename(db: Connection) -> None:
        known = seasons.of_club(db, club_id)
        known.remove(seasons.chosen(known, number))
        seasons.change(db, club_id, number, name=_free_name(body, known))

    await as_organiser(caller, club_id, rename)


@use_case("DELETE /clubs/{club_id}/seasons/{number}")
async def take_season_back(caller: Caller, club_id: str, number: Natural) -> None:
    """Lets an organiser take back the latest season while it has no games."""
    await _seasons(caller.app, club_id, number)
    await as_organiser(caller, club_id, seasons.remove, club_id, number)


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
            "players": placings(game, named),
        }
        for game in await caller.app[Database].read(games.finished, club_id, number, before)
        if (result := game.result)
    ]


def placings(game: StoredGame, named: Names) -> list[protocol.Placed]:
    """Gives a game's result by seat, or nothing if it has none."""
    if (result := game.result) is None:
        return []
    credited = dict(
        enumerate(each.holder for each in holders.credits(game.holders, deals_of(result)))
    )
    others = {seat: each for seat, each in credited.items() if not each["member"]}
    return [
        {
            **player_state(
                holders.member(own) if own else others.get(seat, holders.guest("")), named
            ),
            "total": result["totals"][seat],
            "place": result["places"][seat],
            "margin": result["margins"][seat] if "margins" in result else None,
            "has_left": seat in result.get("leavers", ()),
        }
        for seat, own in enumerate(result["members"])
    ]


def _free_name(body: protocol.NewSeason, others: Sequence[Season]) -> str:
    name = read_name(Field(body["name"], "name", RequestError), NAME_LENGTH)
    if any(is_same_name(each.name, name) for each in others):
        raise ConflictError("club.season_exists", name=name)
    return name


async def _seasons(app: App, club_id: str, wanted: int | None) -> tuple[list[Season], int]:
    """Counts new games. Gives all the seasons, and the number of the wanted or the present one."""
    await count_games(app, club_id)
    known = await app[Database].read(seasons.of_club, club_id)
    return known, seasons.chosen(known, wanted).number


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
