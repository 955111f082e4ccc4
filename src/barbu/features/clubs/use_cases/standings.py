"""A club's seasons: the standings, a member's figures, and the games that they come from."""

from __future__ import annotations

from barbu.engine.players import is_same_name, name_key, read_name
from barbu.features.clubs import protocol
from barbu.features.clubs.access import ClubVisit, visit_club
from barbu.features.clubs.counting import count_games, tally_season
from barbu.features.clubs.model.results import Form
from barbu.features.clubs.model.standings import NO_FORM, NO_RECORD, order_of
from barbu.features.clubs.sql import games as games_sql
from barbu.features.clubs.sql import seasons as seasons_sql
from barbu.features.clubs.stored import Member, Season, Tally
from barbu.features.clubs.use_cases.clubs import NAME_LENGTH
from barbu.features.pads.model.spreadsheet import as_text, csv_of
from barbu.locales import Translator
from barbu.refusals import ConflictError, NotFoundError, RequestError
from barbu.rules.fields import Field
from barbu.service.app import HEAVY, Caller
from barbu.service.protocol import File, Language, Natural
from barbu.service.sql.database import Database
from barbu.service.use_case import use_case

MOST_SEASONS = 200
_GAMES_AT_ONCE = 20


@use_case("GET /clubs/{club_id}/standings")
async def read_standings(
    caller: Caller, club_id: str, season: Natural | None = None
) -> protocol.Standings:
    """By default the present season's. Online games and pads count alike."""
    found = await visit_club(caller, club_id)
    seasons, number = await _seasons(found, season)
    stored = await caller.app[Database].read(seasons_sql.load, club_id, number)
    if stored.tallied < stored.games:
        stored, _ = await tally_season(caller.app, club_id, number)
    is_present = number == seasons[-1].number
    lines = [
        (member, stored.forms.get(member.id, NO_FORM))
        for member in sorted(found.club.members, key=lambda each: name_key(each.name))
        if (not member.is_removed if is_present else member.id in stored.forms)
    ]
    lines.sort(key=lambda line: order_of(line[1]))
    return {
        "season": number,
        "seasons": [
            {"number": each.number, "name": each.name, "started_at": each.started_at}
            for each in seasons
        ],
        "standings": [_standing(*line) for line in lines],
    }


@use_case("GET /clubs/{club_id}/csv", file="text/csv")
async def export_standings(
    caller: Caller, club_id: str, season: Natural | None = None, lang: Language = "en"
) -> File:
    """As a spreadsheet."""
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
    """Their rating after each game, their averages by contract, and head to head."""
    caller.spend("requests", HEAVY)
    found = await visit_club(caller, club_id)
    member = next((each for each in found.club.members if each.id == member_id), None)
    if member is None:
        raise NotFoundError("club.unknown_member")
    _, number = await _seasons(found, season)
    _, tally = await tally_season(caller.app, club_id, number, member_id)
    return await caller.app.off_loop(_member_season, found, member, number, tally)


@use_case("POST /clubs/{club_id}/seasons")
async def start_season(caller: Caller, club_id: str, body: protocol.NewSeason) -> None:
    """For an organiser. Games that end from now on count in it, and ratings start afresh."""
    found = await visit_club(caller, club_id)
    found.require_organiser()
    name = read_name(Field(body["name"], "name", RequestError), NAME_LENGTH)
    seasons, latest = await _seasons(found, None)
    if len(seasons) >= MOST_SEASONS:
        raise ConflictError("club.too_many_seasons", most=MOST_SEASONS)
    is_taken = any(is_same_name(each.name, name) for each in seasons)
    now = caller.app.clock.now()
    if is_taken or not await caller.app[Database].write(
        seasons_sql.add, club_id, latest + 1, name, now
    ):
        raise ConflictError("club.season_exists", name=name)


@use_case("GET /clubs/{club_id}/games")
async def list_club_games(
    caller: Caller, club_id: str, season: Natural | None = None, before: Natural | None = None
) -> list[protocol.ClubGame]:
    """The twenty latest of a season, or those `before` that number."""
    found = await visit_club(caller, club_id)
    _, number = await _seasons(found, season)
    games = await caller.app[Database].read(
        games_sql.finished, club_id, number, before, _GAMES_AT_ONCE
    )
    named = found.named()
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
        for game in games
        if (result := game.result)
    ]


@use_case("PATCH /clubs/{club_id}/games/{game_id}")
async def strike_game(
    caller: Caller, club_id: str, game_id: str, body: protocol.GameChanges
) -> None:
    """For an organiser, who can also put it back. Every later rating follows."""
    (await visit_club(caller, club_id)).require_organiser()
    caller.spend("requests", HEAVY)
    game = await caller.app[Database].read(games_sql.find, game_id)
    if not game or game.club_id != club_id:
        raise NotFoundError("club.unknown_game")
    await caller.app[Database].write(games_sql.strike, game, body["is_struck"])


async def _seasons(found: ClubVisit, wanted: int | None) -> tuple[list[Season], int]:
    """All of them, up to date, and the number of the one that is wanted."""
    app = found.caller.app
    await count_games(app, found.club.id)
    seasons = list(await app[Database].read(seasons_sql.of_club, found.club.id))
    if wanted is not None and not 1 <= wanted <= len(seasons):
        raise NotFoundError("club.unknown_season")
    return seasons, wanted or len(seasons)


def _standing(member: Member, form: Form) -> protocol.Standing:
    return {
        "member": member.id,
        "name": member.name,
        "games": form["games"],
        "wins": form["wins"],
        "mean_place": round(form["places"] / form["games"], 2) if form["games"] else None,
        "rating": form["rating"],
    }


def _member_season(
    found: ClubVisit, member: Member, season: int, tally: Tally
) -> protocol.MemberSeason:
    record, named = tally["records"].get(member.id, NO_RECORD), found.named()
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
