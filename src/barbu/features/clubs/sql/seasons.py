"""The queries on a club's seasons. A tally can always be worked out again from the results."""

from __future__ import annotations

from collections.abc import Collection, Mapping, Sequence
from contextlib import suppress
from typing import Any, NamedTuple

from sqlalchemy import Connection, Row, delete, insert, select, update

from barbu.features.clubs.model.results import MemberId, Result
from barbu.features.clubs.model.standings import NO_GAMES, Form, Tally
from barbu.features.clubs.sql import games
from barbu.features.clubs.sql.schema import club_games, member_seasons, seasons
from barbu.refusals import ConflictError, DamagedError, NotFoundError
from barbu.service.damage import decoding
from barbu.service.sql.rows import if_sound, typed


class Season(NamedTuple):
    """Its stored tally takes in the first `tallied` of its games. A correction to any game raises
    `edition`, and puts `tallied` back to 0."""

    number: int
    name: str
    started_at: float
    games: int
    edition: int
    tallied: int
    left_out: Collection[MemberId]  # those who had been removed when it ended
    forms: Mapping[MemberId, Form] = {}


_SEASON = select(*seasons.c[Season._fields[:-1]])


def add(db: Connection, club_id: str, number: int, name: str, now: float) -> None:
    row = {"club_id": club_id, "number": number, "name": name, "started_at": now, "names": {}}
    db.execute(insert(seasons), row | {"games": 0, "edition": 0, "tallied": 0, "left_out": []})


def change(db: Connection, club_id: str, number: int, **columns: object) -> None:
    db.execute(update(seasons).filter_by(club_id=club_id, number=number), columns)


def remove(db: Connection, club_id: str, number: int) -> None:
    """Deletes the latest season of a locked club, unless it is the first or has a game."""
    has_games = select(club_games.c.id).filter_by(club_id=club_id, season=number).limit(1)
    if number == 1 or number != len(of_club(db, club_id)) or db.scalar(has_games):
        raise ConflictError("club.season_stays")
    db.execute(delete(member_seasons).filter_by(club_id=club_id, season=number))
    db.execute(delete(seasons).filter_by(club_id=club_id, number=number))


def of_club(db: Connection, club_id: str) -> list[Season]:
    """Gives the seasons in order, without their `forms`."""
    query = _SEASON.filter_by(club_id=club_id).order_by(seasons.c.number)
    return list(map(_season, db.execute(query)))


def chosen(known: Sequence[Season], number: int | None, at: float | None = None) -> Season:
    """Picks the season of that number, or else the one that ran at that time or runs now."""
    begun = [each for each in known if at is None or each.started_at <= at or each.number == 1]
    found = begun if number is None else [each for each in known if each.number == number]
    if not found:
        raise NotFoundError("club.unknown_season")
    return found[-1]


def load(db: Connection, club_id: str, number: int) -> Season:
    """Gives the season with its `forms`. If those are damaged, it counts as not tallied."""
    found = db.execute(_SEASON.filter_by(club_id=club_id, number=number))
    season = chosen(list(map(_season, found)), number)
    query = select(*member_seasons.c["member", "form"]).filter_by(club_id=club_id, season=number)
    forms = if_sound(dict[str, Form], dict(db.execute(query).all()), "a season of", club_id)
    if forms is None or not season.tallied:
        return season._replace(tallied=0)
    return season._replace(forms=forms)


def load_tally(
    db: Connection, club_id: str, number: int, wanted: Collection[MemberId]
) -> tuple[Season, Tally, list[Result]]:
    """Gives the stored tally, and the results that it does not take in yet.

    It has the records of those results' members and the `wanted`. A damaged tally starts again.
    """
    season = load(db, club_id, number)
    if season.tallied:
        results = games.results_after(db, club_id, number, season.tallied)
        members = {*wanted, *(each for result in results for each in result["members"] if each)}
        query = select(*member_seasons.c["member", "record"])
        query = query.filter_by(club_id=club_id, season=number)
        query = query.where(member_seasons.c.member.in_(members))
        records: dict[str, object] = dict(db.execute(query).all())
        names = db.scalar(select(seasons.c.names).filter_by(club_id=club_id, number=number))
        with suppress(DamagedError), decoding("a season of", club_id):
            return season, typed(Tally, {"records": records, "names": names}), results
    results = games.results_after(db, club_id, number, 0)
    return season._replace(tallied=0, forms={}), NO_GAMES, results


def keep_tally(db: Connection, club_id: str, season: Season, tally: Tally) -> None:
    """Stores the tally of all the games of `season`, unless one has been corrected meanwhile."""
    own = update(seasons).filter_by(club_id=club_id, number=season.number, edition=season.edition)
    own = own.where(seasons.c.tallied.between(season.tallied, season.games))
    if not db.execute(own, {"tallied": season.games, "names": tally["names"]}).rowcount:
        return
    place = {"club_id": club_id, "season": season.number}
    outdated = delete(member_seasons).filter_by(**place)
    if season.tallied:
        outdated = outdated.where(member_seasons.c.member.in_(tally["records"]))
    db.execute(outdated)
    rows = [
        place | {"member": member, "form": record["form"], "record": record}
        for member, record in tally["records"].items()
    ]
    if rows:
        db.execute(insert(member_seasons), rows)


def _season(row: Row[*tuple[Any, ...]]) -> Season:
    season = Season(*row)
    return season if isinstance(season.left_out, list) else season._replace(left_out=[])
