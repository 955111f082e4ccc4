"""The queries on players: their settings, and the secrets that make a browser one of them."""

from __future__ import annotations

import json
from collections.abc import Sequence

from sqlalchemy import (
    JSON,
    Column,
    Connection,
    Float,
    String,
    Table,
    delete,
    exists,
    insert,
    select,
    update,
)

from barbu.coach.drills.schedule import Schedule
from barbu.features.drills.sql import mistakes
from barbu.features.players.protocol import Settings
from barbu.features.players.sql import belongings
from barbu.features.players.sql.belongings import Changed, Owner
from barbu.features.players.sql.drafts import house_rules
from barbu.refusals import ConflictError, NotFoundError, NoTokenError, RequestError
from barbu.service.credentials import CODE_SECONDS, Credential, Ending, Kind
from barbu.service.sql.schema import metadata
from barbu.service.sql.statements import insert_if_new

MOST_DEVICES = 20
_TABLES_AT_ONCE = 25
_SETTINGS_BYTES = 16 * 1024

players = Table(
    "players",
    metadata,
    Column("device_hash", String, primary_key=True),
    Column("settings", JSON, nullable=False),
    Column("seen_at", Float, nullable=False),
)

# A row is a `Credential`. A cookie that has no row is itself a player's key.
credentials = Table(
    "credentials",
    metadata,
    Column("secret_hash", String, primary_key=True),
    Column("id", String, nullable=False),
    Column("kind", String, nullable=False),
    Column("device_hash", String, nullable=False, index=True),
    Column("sealed_key", String, nullable=False),
    Column("sealed_lock", String, nullable=False),
    Column("name", String, nullable=False),
    Column("made_by", String, nullable=False),
    Column("created_at", Float, nullable=False),
    Column("seen_at", Float, nullable=False),
)

_CREDENTIALS = select(*credentials.c[Credential._fields])


def find_credential(db: Connection, secret_hash: str) -> Credential | None:
    row = db.execute(_CREDENTIALS.filter_by(secret_hash=secret_hash)).first()
    return Credential._make(row) if row else None


def credentials_of(db: Connection, device_hash: str) -> list[Credential]:
    query = _CREDENTIALS.filter_by(device_hash=device_hash).order_by(credentials.c.created_at)
    return list(map(Credential._make, db.execute(query)))


def add_credential(db: Connection, owner: Owner, new: Credential) -> None:
    """A code replaces that device's last, and a recovery link replaces the player's last."""
    _lock_owner(db, owner)
    earlier = delete(credentials).filter_by(device_hash=new.device_hash, kind=new.kind)
    db.execute(earlier.filter_by(made_by=new.made_by) if new.kind == "code" else earlier)
    db.execute(insert(credentials), new._asdict())


def link(db: Connection, joiner: Owner, key: str, code: Credential) -> Changed:
    """Gives the joiner's devices, settings and games to the player who made the code."""
    old, new = joiner.device.device_hash, code.device_hash
    _lock_owner(db, joiner, new)
    if find_credential(db, code.secret_hash) != code:  # it has been used or replaced meanwhile
        raise unknown_code(code.kind)
    there, joining = credentials_of(db, new), credentials_of(db, old)
    if sum(each.kind == "device" for each in (*there, *joining)) > MOST_DEVICES:
        raise ConflictError("player.too_many_devices", most=MOST_DEVICES)
    # The joiner's recovery link goes on working, unless the player has one.
    kept = {"device", "recovery"} - {each.kind for each in there if each.kind == "recovery"}
    db.execute(delete(credentials).filter_by(device_hash=old))
    moved = [each.for_player(joiner.key, key)._asdict() for each in joining if each.kind in kept]
    db.execute(insert(credentials), moved)
    if code.kind == "code":
        db.execute(delete(credentials).filter_by(secret_hash=code.secret_hash))
    else:
        used = update(credentials).filter_by(secret_hash=joiner.device.secret_hash)
        db.execute(used.values(made_by=code.secret_hash))
    _set_settings(db, new, {**settings_of(db, old), **settings_of(db, new)})
    db.execute(delete(players).filter_by(device_hash=old))
    return belongings.merge(db, joiner, key)


def cut_off(db: Connection, owner: Owner, device_id: str) -> Changed:
    _lock_owner(db, owner)
    player = owner.device.device_hash
    known = credentials_of(db, player)
    own = [each for each in known if each.kind == "device"]
    device = next((each for each in own if each.id == device_id), None)
    if device is None:
        raise NotFoundError("player.unknown_device")
    if len(own) == 1:
        raise ConflictError("player.last_device")
    for each in known:
        if each.kind == "code" or (each.kind == "recovery" and device.has_seen(each)):
            db.execute(delete(credentials).filter_by(secret_hash=each.secret_hash))
    _end(db, [device], "cut_off")
    return belongings.renew(db, owner, device.secret_hash)


def erase_some_tables(db: Connection, owner: Owner) -> Changed:
    """Takes the player out of few enough tables to delay no other writer."""
    _lock_owner(db, owner)
    return belongings.erase_tables(db, owner, _TABLES_AT_ONCE)


def erase(db: Connection, owner: Owner) -> Changed:
    _lock_owner(db, owner)
    player = owner.device.device_hash
    _end(db, [each for each in credentials_of(db, player) if each.kind == "device"], "deleted")
    for table in (credentials, players):
        db.execute(delete(table).filter_by(device_hash=player))
    return belongings.erase(db, owner)


def settings_of(db: Connection, device_hash: str) -> Settings:
    settings = db.scalar(select(players.c.settings).filter_by(device_hash=device_hash))
    return settings if isinstance(settings, dict) else {}


def last_seen(db: Connection, device_hash: str) -> float | None:
    """Gives None for a player of whom no settings or credentials are stored."""
    found: float | None = db.scalar(select(players.c.seen_at).filter_by(device_hash=device_hash))
    return found


def mistakes_of(db: Connection, device_hash: str) -> list[dict[str, object]]:
    """Gives the player's mistakes for an export, each with when it is to be tried again."""
    query = select(*mistakes.c[*Schedule._fields, "puzzle"]).filter_by(device_hash=device_hash)
    return [row._asdict() for row in db.execute(query)]


def change_settings(db: Connection, device_hash: str, change: Settings, now: float) -> Settings:
    _lock(db, device_hash, now)
    settings = {**settings_of(db, device_hash), **change}
    if len(json.dumps(settings)) > _SETTINGS_BYTES:
        raise RequestError("request.too_big", most=_SETTINGS_BYTES // 1024)
    _set_settings(db, device_hash, settings)
    return settings


def mark_seen(db: Connection, device_hash: str, cookie_hash: str, now: float) -> None:
    db.execute(update(players).filter_by(device_hash=device_hash).values(seen_at=now))
    db.execute(update(credentials).filter_by(secret_hash=cookie_hash).values(seen_at=now))


def remove_expired(db: Connection, now: float, cookie_seconds: float) -> None:
    """Deletes old codes, and the settings, house rules and mistakes of those who cannot come back.

    A player can come back while their cookie lasts, or by any credential.
    """
    old = credentials.c.created_at < now - 2 * CODE_SECONDS  # until then it is told as expired
    db.execute(delete(credentials).filter_by(kind="code").where(old))
    for used_at in (players.c.seen_at, house_rules.c.seen_at, mistakes.c.changed_at):
        is_linked = exists().where(credentials.c.device_hash == used_at.table.c.device_hash)
        db.execute(delete(used_at.table).where(used_at < now - cookie_seconds, ~is_linked))


def unknown_code(kind: Kind) -> NotFoundError:
    return NotFoundError("player.unknown_code" if kind == "code" else "player.unknown_recovery")


def _lock_owner(db: Connection, owner: Owner, *others: str) -> None:
    """Makes the player's other devices wait, and refuses this one if it has just been cut off.

    Players are locked in order, so that no two wait for each other.
    """
    device = owner.device
    for player in sorted([device.device_hash, *others]):
        _lock(db, player, device.seen_at)
    db.execute(insert_if_new(db, credentials), device._asdict())
    stored = find_credential(db, device.secret_hash)
    if not stored or stored.device_hash != device.device_hash:
        raise NoTokenError("player.gone")


def _lock(db: Connection, device_hash: str, now: float) -> None:
    row = {"device_hash": device_hash, "settings": {}, "seen_at": now}
    db.execute(insert_if_new(db, players), row)
    db.execute(select(players.c.seen_at).filter_by(device_hash=device_hash).with_for_update())


def _end(db: Connection, devices: Sequence[Credential], ending: Ending) -> None:
    blank = dict.fromkeys(["device_hash", "sealed_key", "sealed_lock", "name", "made_by"], "")
    is_ended = credentials.c.secret_hash.in_([each.secret_hash for each in devices])
    db.execute(update(credentials).where(is_ended).values(kind=ending, **blank))


def _set_settings(db: Connection, device_hash: str, settings: Settings) -> None:
    db.execute(update(players).filter_by(device_hash=device_hash).values(settings=settings))
