"""All that is a player's, and what becomes of it on a merge, a cut-off and a deletion."""

from __future__ import annotations

from collections.abc import Callable, Collection, Sequence
from contextlib import suppress
from dataclasses import replace
from typing import Any, NamedTuple

from sqlalchemy import (
    Column,
    ColumnElement,
    Connection,
    Select,
    Table,
    bindparam,
    delete,
    func,
    select,
    update,
)

from barbu.features.clubs.sql import games as club_games
from barbu.features.clubs.sql import memberships
from barbu.features.clubs.sql.schema import lock_clubs, members
from barbu.features.contests import sql as contests
from barbu.features.contests.sql import entries
from barbu.features.drills import sql as stored_mistakes
from barbu.features.drills.sql import mistakes
from barbu.features.pads import sql as stored_pads
from barbu.features.pads.sql import pads, pens
from barbu.features.players.sql import drafts
from barbu.features.players.sql.drafts import house_rules
from barbu.features.progress.sql import qualities, review_turns
from barbu.features.progress.sql import queue as queue_for_review
from barbu.features.tables.model.anonymity import NO_NAME, without_guest, without_name
from barbu.features.tables.model.room import Guest, Person, Room, Seat
from barbu.features.tables.sql import tables as stored_tables
from barbu.features.tables.sql.rows import room_columns, summary_from
from barbu.features.tables.sql.schema import seats, tables
from barbu.refusals import ConflictError, DamagedError
from barbu.service import tokens
from barbu.service.credentials import Credential

# Each of these tables has a `token_hash`, a `device_hash` and a `ticket`. The column says where the
# token works. A player is listed once in each such place.
_TOKEN_PLACES: list[Column[str]] = [seats.c.table_id, pens.c.pad_id, members.c.club_id]
# Features add their tables whose rows are one device's, by a `device_hash` and a `cookie_hash`.
OF_ONE_DEVICE: list[Table] = []


class Owner(NamedTuple):
    """A player, at one of their devices."""

    key: str
    device: Credential  # it is stored by the first write that needs it
    # These are theirs too, though no column says so. `with_unlisted` finds them.
    unlisted: Collection[str] = ()  # the token hashes of companions, and of games off their list
    watched: Collection[str] = ()  # the tables where they are a guest


class Changed(NamedTuple):
    """The tables that a query has changed, whose copies in memory are now out of date."""

    tables: Collection[str] = ()
    leavers: Sequence[tuple[str, Person]] = ()  # by table, those made anonymous in a game in play


def with_unlisted(db: Connection, owner: Owner) -> Owner:
    """Tries the key on every row that names no player, which is too slow to be part of a write."""
    unlisted = set()
    for table in (place.table for place in _TOKEN_PLACES):
        query = select(*table.c["token_hash", "ticket"]).filter_by(device_hash=None)
        rows = db.execute(query.where(table.c.ticket.is_not(None)))
        unlisted |= {hashed for hashed, ticket in rows if tokens.gives(owner.key, ticket, hashed)}
    watched = stored_tables.watched_by(db, owner.device.device_hash)
    return owner._replace(unlisted=unlisted, watched=watched)


def renew(db: Connection, owner: Owner, cookie_hash: str) -> Changed:
    """Renews all the player's tokens and deletes one device's rows, so that it keeps nothing."""
    for table in OF_ONE_DEVICE:
        db.execute(delete(table).filter_by(cookie_hash=cookie_hash))
    changed = _lock_games(db, owner)
    _issue_tokens(db, owner, owner.key)
    return changed


def merge(db: Connection, joiner: Owner, key: str) -> Changed:
    """Gives all that is the joiner's to the player who has that key, with new tokens."""
    old, new = joiner.device.device_hash, tokens.fingerprint(key)
    changed = _lock_games(db, joiner)
    both = [tables.c.id.in_(_places(seats.c.table_id, player)) for player in (old, new)]
    if db.execute(select(tables.c.id).where(*both, ~tables.c.is_over)).first():
        raise ConflictError("player.same_table")
    _issue_tokens(db, joiner, key)
    for table_id in _sent_by_both(db, seats.c.table_id, tables, old, new):
        stored_tables.unlist(db, table_id, old)
    for pad_id in _sent_by_both(db, pens.c.pad_id, pads, old, new):
        stored_pads.unlist_pad(db, pad_id, old)
    for place in (seats.c.table_id, pens.c.pad_id):
        _change_player(db, place.table, old, None, place.in_(_places(place, new)))
        _change_player(db, place.table, old, new)
    memberships.merge(db, old, new)
    # Of two tries at one contest, the joiner's stays among the results but is no longer "own".
    is_only_try = entries.c.contest_id.not_in(_places(entries.c.contest_id, new))
    _change_player(db, entries, old, new, is_only_try)
    for table in OF_ONE_DEVICE:
        _change_player(db, table, old, new)
    drafts.merge(db, old, new)
    stored_mistakes.merge(db, old, new)
    if db.execute(delete(review_turns).filter_by(device_hash=old)).rowcount:
        queue_for_review(db, new)
    return changed


def erase_tables(db: Connection, owner: Owner, most: int | None = None) -> Changed:
    """Takes the player out of their tables, or out of the first `most` of them."""
    seated = select(seats.c.table_id).where(_is_own(seats, owner))
    table_ids, leavers = set(db.scalars(seated.limit(most))), []
    stored_tables.lock(db, table_ids)
    stored_tables.raise_revs(db, table_ids)
    for table_id in table_ids:
        own = select(seats.c.seat).filter_by(table_id=table_id).where(_is_own(seats, owner))
        if numbers := db.scalars(own).all():
            leavers += [(table_id, person) for person in _leave_table(db, table_id, numbers)]
    return Changed(table_ids, leavers)


def erase(db: Connection, owner: Owner) -> Changed:
    changed = _lock_games(db, owner)
    _change_guests(db, owner, without_guest)
    leavers = erase_tables(db, owner).leavers
    own_pens = delete(pens).where(_is_own(pens, owner))
    for pad_id in set(db.scalars(own_pens.returning(pens.c.pad_id))):
        has_pens = db.execute(select(pens.c.pad_id).filter_by(pad_id=pad_id)).first()
        if not has_pens and not club_games.club_of(db, pad_id):
            stored_pads.remove(db, [pad_id])
    memberships.erase(db, _is_own(members, owner))
    for table in (entries, house_rules, mistakes, review_turns, *OF_ONE_DEVICE):
        db.execute(delete(table).filter_by(device_hash=owner.device.device_hash))
    return Changed(changed.tables, leavers)


def _leave_table(db: Connection, table_id: str, own: Sequence[int]) -> list[Person]:
    """Deletes the table, or makes these seats anonymous if others sit there.

    Gives the anonymous people who have yet to leave a game in play.
    """
    contests.rename_setter(db, tokens.challenge_id(table_id), NO_NAME)
    people = select(func.count(seats.c.token_hash)).filter_by(table_id=table_id)
    if db.scalar(people) == len(own):
        stored_tables.remove(db, [table_id])
        return []
    db.execute(delete(qualities).filter_by(table_id=table_id).where(qualities.c.seat.in_(own)))
    nobodies = {seat: tokens.fingerprint(tokens.new_secret()) for seat in own}
    row: dict[str, Any] = {"company": {}, "summary": {}}  # if damaged, these could keep the name
    names = dict.fromkeys(own, NO_NAME)
    stored = db.execute(select(*tables.c["summary", "is_over"]).filter_by(id=table_id)).one()
    with suppress(DamagedError):
        room = stored_tables.room_of(db, table_id)
        for seat, nobody in nobodies.items():
            room = without_name(room, seat, nobody)
            names[seat] = room.seats[seat].name
        row |= room_columns(room)
        if sound := summary_from(table_id, stored.summary):
            row["summary"] = {**sound, "players": [seat.name for seat in room.seats]}
    db.execute(update(tables).filter_by(id=table_id).values(row))
    for seat, nobody in nobodies.items():
        anonymous = {"name": names[seat], "portrait": None, **Seat(token_hash=nobody).identity}
        db.execute(update(seats).filter_by(table_id=table_id, seat=seat).values(anonymous))
    return [] if stored.is_over else list(nobodies.values())


def _issue_tokens(db: Connection, owner: Owner, key: str) -> None:
    """Replaces the owner's tokens with ones from `key`. Rows that shared one share the new one."""
    issued: dict[str, tokens.Issued] = {}
    for place in _TOKEN_PLACES:
        table, changes = place.table, []
        own = select(place, *table.c["token_hash", "ticket"]).where(_is_own(table, owner))
        for where, old, ticket in db.execute(own).all():
            if tokens.gives(owner.key, ticket, old):  # a copied pad's pen has no token
                token_hash, _, ticket = issued.setdefault(old, tokens.issue(key)[0])
                changes.append(
                    {"at": where, "old": old, "token_hash": token_hash, "ticket": ticket}
                )
        if changes:
            row = place == bindparam("at"), table.c.token_hash == bindparam("old")
            db.execute(update(table).where(*row), changes)

    def renewed(room: Room, guest: Guest) -> Room:
        new, _ = tokens.issue(key)
        if room.find_device(new.device_hash) is not None:  # the player that they join has a seat
            return room.without_guests(guest)
        return room.with_guest(replace(guest, **new._asdict()))

    _change_guests(db, owner, renewed)


def _change_guests(db: Connection, owner: Owner, change: Callable[[Room, Guest], Room]) -> None:
    for table_id in db.scalars(select(tables.c.id).where(tables.c.id.in_(owner.watched))).all():
        with suppress(DamagedError):
            room = stored_tables.room_of(db, table_id)
            if guest := room.find_guest_by_device(owner.device.device_hash):
                db.execute(update(tables).filter_by(id=table_id), room_columns(change(room, guest)))


def _lock_games(db: Connection, owner: Owner) -> Changed:
    """Locks the owner's clubs, tables and pads, so that no write with an old token can follow."""
    lock_clubs(db, select(members.c.club_id).where(_is_own(members, owner)))
    seated = select(seats.c.table_id).where(_is_own(seats, owner))
    stored_tables.lock(db, [*db.scalars(seated), *owner.watched])
    # They are asked for again, since a rematch may have been made while this waited.
    table_ids = {*db.scalars(seated), *owner.watched}
    stored_tables.raise_revs(db, table_ids)
    stored_pads.raise_revs(db, set(db.scalars(select(pens.c.pad_id).where(_is_own(pens, owner)))))
    return Changed(table_ids)


def _sent_by_both(
    db: Connection, place: Column[str], games: Table, old: str, new: str
) -> Sequence[str]:
    """Finds the old player's copies of games that the new one has too, as an export can cause."""
    origins = select(games.c.origin).where(games.c.id.in_(_places(place, new))).correlate(None)
    own = select(games.c.id).where(games.c.id.in_(_places(place, old)))
    return db.scalars(own.where(games.c.origin.in_(origins))).all()


def _is_own(table: Table, owner: Owner) -> ColumnElement[bool]:
    is_listed = table.c.device_hash == owner.device.device_hash
    return is_listed | table.c.token_hash.in_(owner.unlisted)


def _places(place: Column[str], player: str) -> Select[tuple[str]]:
    rows = place.table.alias()
    return select(rows.c[place.name]).where(rows.c.device_hash == player)


def _change_player(
    db: Connection, table: Table, old: str, new: str | None, *where: ColumnElement[bool]
) -> None:
    db.execute(update(table).filter_by(device_hash=old).where(*where).values(device_hash=new))
