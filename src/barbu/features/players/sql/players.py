"""The queries on a player's settings and devices: linking one, cutting one off, deleting all."""

from __future__ import annotations

import json
from collections.abc import Sequence
from typing import NamedTuple

from sqlalchemy import Connection, delete, exists, insert, select, update

from barbu.coach.drills.schedule import Schedule
from barbu.features.clubs.sql.schema import members
from barbu.features.drills.sql import mistakes
from barbu.features.pads.sql.pads import pens
from barbu.features.players.codes import CODE_SECONDS, unknown_code
from barbu.features.players.protocol import Settings
from barbu.features.players.sql import belongings
from barbu.features.players.sql.drafts import house_rules
from barbu.features.tables.sql.schema import sittings
from barbu.refusals import ConflictError, NotFoundError, RequestError
from barbu.service.people import Actor, Ending, Grant, PlayerId
from barbu.service.sql.packing import unpack
from barbu.service.sql.people import HOLDING_GRANTS, admit, devices, find_grant, grants, players
from barbu.service.tokens import SecretHash

MOST_DEVICES = 20
_SETTINGS_BYTES = 16 * 1024
_UNUSED_AT_ONCE = 1000


class Device(NamedTuple):
    hash: SecretHash
    player: PlayerId | None
    ended: Ending | None
    id: str
    name: str  # it gets one when it first makes a code or uses one
    recovery: SecretHash | None
    created_at: float
    seen_at: float
    has_older_tokens: bool

    def has_seen(self, link: Grant) -> bool:
        """Says whether this device made that recovery link, or opened it."""
        return link.device == self.hash or self.recovery == link.hash


_DEVICES = select(*devices.c[Device._fields]).order_by(devices.c.created_at)


def find_device(db: Connection, cookie_hash: SecretHash | None) -> Device | None:
    row = db.execute(_DEVICES.filter_by(hash=cookie_hash)).first()
    return Device._make(row) if row else None


def devices_of(db: Connection, player: PlayerId) -> list[Device]:
    return list(map(Device._make, db.execute(_DEVICES.filter_by(player=player))))


def recovery_of(db: Connection, player: PlayerId) -> Grant | None:
    own = HOLDING_GRANTS.where(grants.c.player == player, grants.c.kind == "recovery")
    return next(map(Grant._make, db.execute(own)), None)


def add_code(db: Connection, actor: Actor, name: str) -> None:
    """A code replaces that device's last, and a recovery link replaces the player's last."""
    admit(db, actor, alone=True)
    _name(db, actor, name)
    [new] = actor.given
    earlier = delete(grants).filter_by(player=new.player, kind=new.kind)
    earlier = earlier.where(grants.c.hash != new.hash)
    db.execute(earlier.filter_by(device=new.device) if new.kind == "code" else earlier)


def link(db: Connection, joiner: Actor, name: str, code: Grant) -> set[str]:
    """Gives all that is the joiner's to the player who made the code. Gives the changed tables."""
    assert code.hash
    assert code.player
    old, new = joiner.player, code.player
    admit(db, joiner, new, alone=True)
    if find_grant(db, code.hash) != code:  # it has been used or replaced meanwhile
        raise unknown_code(code.kind)
    if len(devices_of(db, old) + devices_of(db, new)) > MOST_DEVICES:
        raise ConflictError("player.too_many_devices", most=MOST_DEVICES)
    _name(db, joiner, name)
    # The joiner's recovery link goes on working, unless the player has one.
    ending = ["code", "recovery"] if recovery_of(db, new) else ["code"]
    db.execute(delete(grants).filter_by(player=old).where(grants.c.kind.in_(ending)))
    if code.kind == "code":
        db.execute(delete(grants).filter_by(hash=code.hash))
    else:
        db.execute(update(devices).filter_by(hash=joiner.by.device).values(recovery=code.hash))
    _set_settings(db, new, {**settings_of(db, old), **settings_of(db, new)})
    return belongings.merge(db, old, new)


def cut_off(db: Connection, actor: Actor, device_id: str) -> set[str]:
    """Ends a device, and every secret that it may know. Gives the changed tables."""
    admit(db, actor, alone=True)
    own = devices_of(db, actor.player)
    device = next((each for each in own if each.id == device_id), None)
    if device is None:
        raise NotFoundError("player.unknown_device")
    if len(own) == 1:
        raise ConflictError("player.last_device")
    changed = belongings.hold_still(db, actor.player)
    is_known = (grants.c.device == device.hash) | (grants.c.hash == device.recovery)
    could_be = grants.c.device.is_(None) | (grants.c.kind == "code")
    db.execute(delete(grants).filter_by(player=actor.player).where(is_known | could_be))
    _end(db, [device], "cut_off")
    led = select(members.c.club_id).filter_by(player=actor.player, is_organiser=True)
    their_members = select(members.c.id).where(members.c.club_id.in_(led.correlate(None)))
    is_there = grants.c.subject.in_(led) | grants.c.subject.in_(their_members)
    db.execute(delete(grants).filter_by(player=None).where(is_there))  # links of unknown givers
    return changed


def begin_deletion(db: Connection, actor: Actor) -> set[str]:
    """Ends all the player's rights. `belongings.erase_more` does the rest, even after a crash."""
    admit(db, actor, alone=True)
    changed = belongings.hold_still(db, actor.player)
    _end(db, devices_of(db, actor.player), "deleted")
    db.execute(delete(grants).filter_by(player=actor.player))
    db.execute(update(players).filter_by(id=actor.player).values(settings={}, is_deleted=True))
    belongings.erase_clubs_and_pads(db, actor.player)
    return changed


def being_deleted(db: Connection) -> Sequence[PlayerId]:
    return db.scalars(select(players.c.id).filter_by(is_deleted=True)).all()


def settings_of(db: Connection, player: PlayerId | None) -> Settings:
    settings = db.scalar(select(players.c.settings).filter_by(id=player))
    return settings if isinstance(settings, dict) else {}


def mistakes_of(db: Connection, player: PlayerId) -> list[dict[str, object]]:
    """Gives the player's mistakes for an export, each with when it is to be tried again."""
    query = select(*mistakes.c["pack", "puzzle", *Schedule._fields]).filter_by(player=player)
    return [
        {**Schedule(*schedule)._asdict(), "puzzle": unpack(packed, plain)}
        for packed, plain, *schedule in db.execute(query)
    ]


def change_settings(db: Connection, actor: Actor, change: Settings) -> Settings:
    admit(db, actor, alone=True)
    settings = {**settings_of(db, actor.player), **change}
    if len(json.dumps(settings)) > _SETTINGS_BYTES:
        raise RequestError("request.too_big", most=_SETTINGS_BYTES // 1024)
    _set_settings(db, actor.player, settings)
    return settings


def mark_seen(db: Connection, device: Device, now: float) -> None:
    db.execute(update(players).filter_by(id=device.player).values(seen_at=now))
    db.execute(update(devices).filter_by(hash=device.hash).values(seen_at=now))


def remove_expired(db: Connection, now: float, cookie_seconds: float) -> None:
    """Deletes old codes, and the settings, house rules and mistakes of those who cannot come back.

    A player can come back while their cookie lasts, or if they have ever made or used a code.
    """
    old = grants.c.created_at < now - 2 * CODE_SECONDS  # until then it is told as expired
    db.execute(delete(grants).filter_by(kind="code").where(old))
    linked = select(devices.c.player).where(devices.c.name != "")
    since = now - cookie_seconds
    for used_at in (house_rules.c.seen_at, mistakes.c.changed_at):
        is_gone = used_at.table.c.player.not_in(linked)
        db.execute(delete(used_at.table).where(used_at < since, is_gone))
    is_gone = players.c.id.not_in(linked)
    expired = update(players).where(players.c.seen_at.between(0, since), is_gone)
    db.execute(expired.values(settings={}, seen_at=-1))


def unused(db: Connection) -> tuple[Sequence[str], Sequence[str]]:
    """Finds some tokens whose games have gone, and some players whom nothing names any more."""
    held = (exists().where(each.c.person == grants.c.subject) for each in (sittings, pens, members))
    named = (exists().where(each == players.c.id) for each in belongings.player_columns())
    tokens = select(grants.c.hash).filter_by(kind="token").where(*(~each for each in held))
    nobodies = select(players.c.id).where(*(~each for each in named))
    first, second = (db.scalars(each.limit(_UNUSED_AT_ONCE)).all() for each in (tokens, nobodies))
    return first, second


def remove_unused(db: Connection, tokens: Sequence[str], nobodies: Sequence[str]) -> None:
    db.execute(delete(grants).where(grants.c.hash.in_(tokens)))
    db.execute(delete(players).where(players.c.id.in_(nobodies)))


def _name(db: Connection, actor: Actor, name: str) -> None:
    db.execute(update(devices).filter_by(hash=actor.by.device, name="").values(name=name))


def _end(db: Connection, ending: Sequence[Device], why: Ending) -> None:
    """Each row is made anew, so that whatever was stored for that device goes with the old one."""
    db.execute(delete(devices).where(devices.c.hash.in_([each.hash for each in ending])))
    ended = (each._replace(player=None, ended=why, name="", recovery=None) for each in ending)
    db.execute(insert(devices), [each._asdict() for each in ended])


def _set_settings(db: Connection, player: PlayerId, settings: Settings) -> None:
    db.execute(update(players).filter_by(id=player).values(settings=settings))
