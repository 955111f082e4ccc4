"""Lets each seat of a club's game have several holders, and the game a date of its own."""

from contextlib import suppress
from typing import Any

import sqlalchemy as sa
from alembic import op

revision = "0020"
down_revision = "0019"

_DAMAGE = (AttributeError, LookupError, TypeError, ValueError)


def upgrade() -> None:
    for table, name in (
        ("club_games", "holders"),
        ("club_games", "handovers"),
        ("seasons", "left_out"),
    ):
        op.add_column(table, sa.Column(name, sa.JSON, nullable=False, server_default="[]"))
    op.add_column("club_games", sa.Column("played_at", sa.Float))
    db, found = op.get_bind(), sa.MetaData()
    games, nights, pads, seats, tables = (
        sa.Table(name, found, autoload_with=db)
        for name in ("club_games", "nights", "pads", "seats", "tables")
    )
    for game_id in db.scalars(sa.select(games.c.id)).all():  # all results could fill the memory
        game = db.execute(sa.select(games).filter_by(id=game_id)).first()
        if game is None:  # its id is damaged
            continue
        own = games.update().filter_by(id=game_id)
        if game.number is not None:
            at = game.result.get("at") if isinstance(game.result, dict) else None
            times = (each for each in (at, game.created_at, 0) if isinstance(each, int | float))
            db.execute(own.values(played_at=next(times)))
        with suppress(*_DAMAGE):  # a damaged game is left without holders
            others = {}
            with suppress(*_DAMAGE):
                is_pad = game.kind == "pad"
                others = _on_pad(db, pads, game.id) if is_pad else _at_table(db, seats, game.id)
            holders = [
                [_holder(member=member) if member else others.get(seat, _holder())]
                for seat, member in enumerate(game.members)
            ]
            db.execute(own.values(holders=holders))
    for night in db.scalars(sa.select(nights.c.data)).all():
        with suppress(*_DAMAGE):
            if not night["is_duplicate"]:
                continue
            ids = [each for each in night["table_ids"] if isinstance(each, str)]
            stored = sa.select(*games.c["id", "result"]).where(games.c.id.in_(ids))
            results = {game_id: result for game_id, result in db.execute(stored) if result}
            for game_id, result in _with_margins(results, night["winner"]).items():
                db.execute(games.update().filter_by(id=game_id).values(result=result))
            if night["closed_after"] is not None:  # its unfinished tables were never to count
                is_unfinished = games.c.id.in_(sa.select(tables.c.id).where(~tables.c.is_over))
                own = games.update().where(games.c.id.in_(ids), is_unfinished)
                db.execute(own.values(is_counted=True))
    op.drop_column("club_games", "members")


def _holder(**facts: object) -> dict[str, object]:
    return {"from_deal": 0, "member": None, "name": "", "is_bot": False, "person": None} | facts


def _on_pad(db: sa.Connection, pads: sa.Table, pad_id: str) -> dict[int, dict[str, object]]:
    found = db.execute(sa.select(*pads.c["players", "player_ids"]).filter_by(id=pad_id))
    return {
        seat: _holder(name=str(name))
        for names, ids in found
        for seat, name in zip(ids or range(len(names)), names, strict=True)
    }


def _at_table(db: sa.Connection, seats: sa.Table, table_id: str) -> dict[int, dict[str, object]]:
    found = db.execute(sa.select(seats).filter_by(table_id=table_id))
    return {
        s.seat: _holder(name=str(s.name), is_bot=bool(s.bot), person=str(s.person or "") or None)
        for s in found
    }


def _with_margins(results: dict[str, Any], winner: str) -> dict[str, Any]:
    """Adds to the results of a duplicate night's tables what their places went by."""
    count, sign = len(results), 1 if winner == "highest" else -1
    if count < 2:
        return {}
    sums = [sum(seat) for seat in zip(*(each["totals"] for each in results.values()), strict=True)]

    def margins(totals: list[int]) -> list[float]:
        pairs = zip(totals, sums, strict=True)
        return [round(sign * (count * own - whole) / (count - 1), 1) for own, whole in pairs]

    return {key: each | {"margins": margins(each["totals"])} for key, each in results.items()}
