"""A season's standings, which are its results added up in order."""

from __future__ import annotations

from collections.abc import Iterable, Mapping

from barbu.features.clubs.model import ratings
from barbu.features.clubs.model.results import Form, MemberId, MemberRecord, Result

NO_FORM = Form(games=0, wins=0, places=0, rating=ratings.FIRST_RATING)
NO_RECORD = MemberRecord(form=NO_FORM, skill=ratings.UNKNOWN, history=[], contracts={}, rivals={})


def after(
    records: Mapping[MemberId, MemberRecord], results: Iterable[Result]
) -> dict[MemberId, MemberRecord]:
    """`records` are those from before these results, and are left as they are."""
    changed: dict[MemberId, MemberRecord] = {}
    for result in results:
        seats = {member: seat for seat, member in enumerate(result["members"]) if member}
        for member in seats.keys() - changed.keys():
            changed[member] = _copy(records.get(member, NO_RECORD))
        skills = ratings.rate(
            [changed[member]["skill"] for member in seats],
            [result["places"][seat] for seat in seats.values()],
        )
        for (member, seat), skill in zip(seats.items(), skills, strict=True):
            changed[member]["skill"] = skill
            _add(changed[member], result, seat)
    return {**records, **changed}


def order_of(form: Form) -> tuple[bool, int, int]:
    """A sort key: the best first, and last whoever has not played."""
    return not form["games"], -form["rating"], -form["wins"]


def _copy(record: MemberRecord) -> MemberRecord:
    return {
        **record,
        "history": list(record["history"]),
        "contracts": dict(record["contracts"]),
        "rivals": dict(record["rivals"]),
    }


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
