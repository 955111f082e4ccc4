"""Notes who holds the seats of a club's game, in the transaction that changes them."""

from __future__ import annotations

from collections.abc import Collection, Mapping, Sequence

from sqlalchemy import Connection, select, update

from barbu.features.clubs.model import holders
from barbu.features.clubs.model.holders import Holder, Holders
from barbu.features.clubs.model.results import MemberId
from barbu.features.clubs.sql import games
from barbu.features.clubs.sql.games import StoredGame
from barbu.features.clubs.sql.schema import club_games, clubs, members
from barbu.features.pads.sql import pads as pads_sql
from barbu.features.pads.sql.pads import PLACING, SAVING, pads
from barbu.features.pads.store import StoredPad
from barbu.features.tables.model.room import Room
from barbu.features.tables.model.seating import named_apart
from barbu.features.tables.sql.tables import CHANGED, REMOVING, STARTED
from barbu.service.people import Member, PlayerId
from barbu.service.protocol import PadSummary
from barbu.service.rights import Place
from barbu.service.sql.rows import if_sound


def correct(db: Connection, game: StoredGame, held: Holders, names: Mapping[MemberId, str]) -> None:
    """Stores who held the seats of a locked club's game. A pad shows each seat's last holder."""
    if game.kind == "pad":
        last = {
            seat: names[member] if (member := new[-1]["member"]) else new[-1]["name"]
            for seat, (old, new) in enumerate(zip(game.holders or held, held, strict=True))
            if holders.identity(old[-1]) != holders.identity(new[-1])
        }
        rename_on_pad(db, game.id, {seat: name for seat, name in last.items() if name})
    _keep(db, game.id, holders=held, is_counted=False)
    games.start_tally_again(db, game.club_id, game.season)


def rename_on_pad(db: Connection, pad_id: str, names: Mapping[int, str]) -> None:
    """Renames players, who are known by the seats that they began in."""
    query = select(*pads.c["players", "player_ids", "summary"]).filter_by(id=pad_id)
    row = db.execute(query.with_for_update(key_share=True)).first()
    if not names or not row or not if_sound(PadSummary, row.summary, "pad", pad_id):
        return
    ids = row.player_ids or range(len(row.players))
    players = ["" if each in names else name for each, name in zip(ids, row.players, strict=True)]
    for began_in, name in names.items():
        players[ids.index(began_in)] = named_apart(name, players)
    changed = {"players": players, "summary": row.summary | {"players": players}}
    db.execute(update(pads).filter_by(id=pad_id), changed)
    pads_sql.raise_revs(db, [pad_id])


@STARTED.listen
def _note_start(db: Connection, table_id: str, room: Room) -> None:
    if room.club and not room.mode:
        seated = _seated(db, room, 0)
        ids = [each["member"] for each in seated]
        once = [
            [holders.guest("") if each["member"] and each["member"] in ids[:seat] else each]
            for seat, each in enumerate(seated)
        ]
        _keep(db, table_id, holders=once)


@CHANGED.listen
def _note_arrivals(db: Connection, table_id: str, room: Room, new: Collection[PlayerId]) -> None:
    """A person's seat gets another holder only if it passes to another member. Anybody else who
    is let into it plays under that person's name, and is taken for them on another device."""
    game = games.among(db, [table_id]).get(table_id) if room.club else None
    if not room.club or not game or len(game.holders) != len(room.seats):
        return
    known = {each.person for each in room.sittings}
    held, handovers = _without_names(game.holders, but=known), list(game.handovers)
    arrived = [seat for seat in room.people if room.player_at(seat) in new]
    if arrived and (summary := games.summary_of(db, table_id)):
        deal = summary["deals_done"]
        seated = _seated(db, room, deal)
        for seat in arrived:
            *earlier, last = held[seat]
            if not summary["winners"] and (last["is_bot"] or seated[seat]["member"]):
                held[seat] = holders.followed_by(held[seat], seated[seat])
            elif last["person"]:
                held[seat] = [*earlier, {**last, "person": room.seats[seat].person}]
            if room.club.is_duplicate and not game.result and [seat, deal] not in handovers:
                handovers.append([seat, deal])
    if (held, handovers) != (game.holders, game.handovers):
        _keep(db, table_id, holders=held, handovers=handovers)


@REMOVING.listen
def _forget_guests(db: Connection, table_ids: Collection[str]) -> None:
    """Without the table, nothing would tell that a guest has deleted their player."""
    for game in games.among(db, table_ids).values():
        _keep(db, game.id, holders=_without_names(game.holders, but=()))


@SAVING.listen
def _note_write(db: Connection, before: StoredPad, pad: StoredPad, place: Place) -> None:
    if not place.club:
        return
    old, new = _names(before), _names(pad)
    held = games.load(db, place.club, pad.id).holders
    if old != new and len(held) == len(old):
        deals, is_over = before.summary["deals_done"], bool(before.summary["winners"])
        held = holders.after_renaming(held, old, new, place.members, deals, is_over)
    _keep(db, pad.id, holders=held, rev=pad.rev, is_counted=False)


@PLACING.listen
def _with_club(db: Connection, pad_id: str, place: Place) -> Place:
    """Adds the members on whom the pens of a club's pad depend."""
    club_id = games.club_of(db, pad_id)
    if club_id and db.get_execution_options().get("writes"):
        db.execute(select(clubs.c.id).filter_by(id=club_id).with_for_update(read=True))
    game = games.among(db, [pad_id]).get(pad_id) if club_id else None
    if game is None:
        return place
    query = select(*members.c[Member._fields]).filter_by(club_id=game.club_id)
    place = place._replace(club=game.club_id, members=list(map(Member._make, db.execute(query))))
    keepers = (place.member(pen.player) for pen in place.pens if pen.is_keeper)
    openers = () if game.night_id else (each.id for each in keepers if each)
    return place._replace(named={*holders.members_of(game.holders), *openers})


def _seated(db: Connection, room: Room, deal: int) -> list[Holder]:
    """Says who is in each seat now, as its holder from that deal."""
    assert room.club
    query = select(*members.c["player", "id"]).filter_by(club_id=room.club.id, is_removed=False)
    by_player = {row.player: row.id for row in db.execute(query) if row.player}
    return [
        holders.bot(seat.name, deal)
        if seat.bot or seat.is_outside_bot
        else holders.member(by_player[player], deal)
        if (player := room.player_at(number)) in by_player
        else holders.guest(seat.name, deal, seat.person)
        for number, seat in enumerate(room.seats)
    ]


def _without_names(held: Holders, but: Collection[str]) -> list[Sequence[Holder]]:
    """Takes away the names of the guests at an online table, but for those of these persons."""
    return [
        [
            holders.guest("", each["from_deal"]) if each["person"] not in (None, *but) else each
            for each in seat
        ]
        for seat in held
    ]


def _names(pad: StoredPad) -> list[str]:
    """Gives the players by the seats that they began in."""
    ids = pad.player_ids or range(len(pad.players))
    return [name for _, name in sorted(zip(ids, pad.players, strict=True))]


def _keep(db: Connection, game_id: str, **columns: object) -> None:
    db.execute(update(club_games).filter_by(id=game_id), columns)
