"""A season's standings, which are its results added up in order."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from copy import copy
from typing import cast

from typing_extensions import TypedDict

from barbu.features.clubs.model import ratings
from barbu.features.clubs.model.results import ContractName, MemberId, Result


class Form(TypedDict):
    """A member's line in the standings."""

    games: int
    wins: int  # a shared first place is a win for each who shares it
    places: int  # added up over the games
    rating: int


class MemberRecord(TypedDict):
    form: Form
    skill: ratings.Skill
    history: list[tuple[float, int]]  # the time and the rating, after each game
    contracts: dict[str, tuple[int, int]]  # deals and points
    rivals: dict[MemberId, tuple[int, int, int]]  # games finished ahead of them, level and behind


class Tally(TypedDict):
    """The records of some members in a season, with the names of the contracts played in it."""

    records: Mapping[MemberId, MemberRecord]
    names: Mapping[str, ContractName]


NO_GAMES = Tally(records={}, names={})
NO_FORM = Form(games=0, wins=0, places=0, rating=ratings.FIRST_RATING)
NO_RECORD = MemberRecord(form=NO_FORM, skill=ratings.UNKNOWN, history=[], contracts={}, rivals={})


def after(tally: Tally, results: Sequence[Result]) -> Tally:
    """Gives the tally with these results added. The given one is left as it is."""
    changed: dict[MemberId, MemberRecord] = {}
    for result in results:
        seats = {member: seat for seat, member in enumerate(result["members"]) if member}
        for member in seats.keys() - changed.keys():
            before = tally["records"].get(member, NO_RECORD).items()
            changed[member] = cast(MemberRecord, {key: copy(part) for key, part in before})
        skills = ratings.rate(
            [changed[member]["skill"] for member in seats],
            [result["places"][seat] for seat in seats.values()],
        )
        for (member, seat), skill in zip(seats.items(), skills, strict=True):
            changed[member]["skill"] = skill
            _add(changed[member], result, seat)
    names = {key: name for result in results for key, name in result["names"].items()}
    return {"records": {**tally["records"], **changed}, "names": {**tally["names"], **names}}


def order_of(form: Form) -> tuple[bool, int, int]:
    """Sorts the best first, and those who have not played last."""
    return not form["games"], -form["rating"], -form["wins"]


def _add(record: MemberRecord, result: Result, seat: int) -> None:
    form, place = record["form"], result["places"][seat]
    rating = ratings.rating_of(record["skill"])
    record["form"] = Form(
        games=form["games"] + 1,
        wins=form["wins"] + (place == 1),
        places=form["places"] + place,
        rating=rating,
    )
    record["history"].append((result["at"], rating))
    for contract, scores in result["contracts"].items():
        deals, points = record["contracts"].get(contract, (0, 0))
        record["contracts"][contract] = deals + scores["deals"], points + scores["points"][seat]
    for other, (rival, theirs) in enumerate(zip(result["members"], result["places"], strict=True)):
        if rival and other != seat:
            ahead, level, behind = record["rivals"].get(rival, (0, 0, 0))
            record["rivals"][rival] = (
                ahead + (place < theirs),
                level + (place == theirs),
                behind + (place > theirs),
            )
