"""The queries on players: their settings, and the secrets that make a browser one of them."""

from __future__ import annotations

import json
import time
from collections.abc import Sequence

from sqlalchemy import Connection, delete, exists, insert, select, update

from barbu.features.drills.sql import mistakes
from barbu.features.players.protocol import Settings
from barbu.features.players.sql import belongings
from barbu.features.players.sql.schema import credentials, players
from barbu.features.players.stored import Changed, Owner
from barbu.refusals import ConflictError, NotFoundError, NoTokenError, RequestError
from barbu.service.credentials import CODE_SECONDS, Credential, Ending
from barbu.service.sql.statements import insert_if_new

MOST_DEVICES = 20
_TABLES_AT_ONCE = 25
_SETTINGS_BYTES = 16 * 1024

_CREDENTIALS = select(*credentials.c[Credential._fields])


def find_credential(db: Connection, secret_hash: str) -> Credential | None:
    row = db.execute(_CREDENTIALS.filter_by(secret_hash=secret_hash)).first()
    return Credential._make(row) if row else None


def credentials_of(db: Connection, device_hash: str) -> list[Credential]:
    query = _CREDENTIALS.filter_by(device_hash=device_hash).order_by(credentials.c.created_at)
    return list(map(Credential._make, db.execute(query)))


def add_credential(db: Connection, owner: Owner, new: Credential) -> None:
    _hold(db, owner)
    earlier = delete(credentials).filter_by(device_hash=new.device_hash, kind=new.kind)
    db.execute(earlier.filter_by(made_by=new.made_by) if new.kind == "code" else earlier)
    db.execute(insert(credentials), new._asdict())


def link(db: Connection, joiner: Owner, key: str, code: Credential) -> Changed | None:
    old, new = joiner.device.device_hash, code.device_hash
    _hold(db, joiner, new)
    if find_credential(db, code.secret_hash) != code:
        return None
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
    _set_settings(db, new, {**_settings(db, old), **_settings(db, new)})
    db.execute(delete(players).filter_by(device_hash=old))
    return belongings.merge(db, joiner, key)


def cut_off(db: Connection, owner: Owner, device_id: str) -> Changed:
    _hold(db, owner)
    player = owner.device.device_hash
    held = credentials_of(db, player)
    own = [each for each in held if each.kind == "device"]
    device = next((each for each in own if each.id == device_id), None)
    if device is None:
        raise NotFoundError("player.unknown_device")
    if len(own) == 1:
        raise ConflictError("player.last_device")
    for each in held:
        if each.kind == "code" or (each.kind == "recovery" and device.has_seen(each)):
            db.execute(delete(credentials).filter_by(secret_hash=each.secret_hash))
    _end(db, [device], "cut_off")
    return belongings.renew(db, owner, device.secret_hash)


def erase_some_tables(db: Connection, owner: Owner) -> Changed:
    _hold(db, owner)
    return belongings.erase_tables(db, owner, _TABLES_AT_ONCE)


def erase(db: Connection, owner: Owner) -> Changed:
    _hold(db, owner)
    player = owner.device.device_hash
    _end(db, [each for each in credentials_of(db, player) if each.kind == "device"], "deleted")
    for table in (credentials, players):
        db.execute(delete(table).filter_by(device_hash=player))
    return belongings.erase(db, owner)


def settings_of(db: Connection, device_hash: str) -> tuple[Settings, float] | None:
    query = select(players.c.settings, players.c.seen_at).filter_by(device_hash=device_hash)
    row = db.execute(query).first()
    return (row.settings if isinstance(row.settings, dict) else {}, row.seen_at) if row else None


def change_settings(db: Connection, device_hash: str, change: Settings, now: float) -> Settings:
    _lock(db, device_hash, now)
    settings = {**_settings(db, device_hash), **change}
    if len(json.dumps(settings)) > _SETTINGS_BYTES:
        raise RequestError("request.too_big", most=_SETTINGS_BYTES // 1024)
    _set_settings(db, device_hash, settings)
    return settings


def mark_seen(db: Connection, device_hash: str, cookie_hash: str, now: float) -> None:
    db.execute(update(players).filter_by(device_hash=device_hash).values(seen_at=now))
    db.execute(update(credentials).filter_by(secret_hash=cookie_hash).values(seen_at=now))


def remove_expired(db: Connection, now: float, cookie_seconds: float) -> None:
    """Codes, and the settings of those who have no way to come back."""
    old = credentials.c.created_at < now - 2 * CODE_SECONDS  # until then it is told as expired
    db.execute(delete(credentials).filter_by(kind="code").where(old))
    is_linked = exists().where(credentials.c.device_hash == players.c.device_hash)
    db.execute(delete(players).where(players.c.seen_at < now - cookie_seconds, ~is_linked))


def _hold(db: Connection, owner: Owner, *others: str) -> None:
    """Other devices wait. Players are locked in order, so that no two wait for each other."""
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
    ended = update(credentials).where(
        credentials.c.secret_hash.in_([each.secret_hash for each in devices])
    )
    db.execute(
        ended.values(
            kind=ending, device_hash="", sealed_key="", sealed_lock="", name="", made_by=""
        )
    )


def _settings(db: Connection, device_hash: str) -> Settings:
    return (settings_of(db, device_hash) or ({}, 0))[0]


def _set_settings(db: Connection, device_hash: str, settings: Settings) -> None:
    db.execute(update(players).filter_by(device_hash=device_hash).values(settings=settings))


def remove_untouched(db: Connection, seconds: float) -> None:
    """But for those of a player who may come back by a recovery link."""
    is_linked = exists().where(credentials.c.device_hash == mistakes.c.device_hash)
    db.execute(delete(mistakes).where(mistakes.c.changed_at < time.time() - seconds, ~is_linked))
