"""A player on several devices: their settings, linking, recovery, cutting off and deleting."""

from __future__ import annotations

import re
from contextlib import suppress

from barbu.errors import BarbuError
from barbu.features.pads.live.open_pads import OpenPads
from barbu.features.players import protocol
from barbu.features.players.sql import belongings, players
from barbu.features.players.sql.belongings import Changed, Owner
from barbu.features.tables.live.open_tables import OpenTables
from barbu.features.tables.model import seating
from barbu.refusals import NotFoundError, NoTokenError, RequestError, StorageError
from barbu.service import credentials, tokens
from barbu.service.app import HEAVY, App, Caller
from barbu.service.credentials import Credential, Kind, new_credential
from barbu.service.protocol import Id
from barbu.service.sizes import json_bytes
from barbu.service.sql.database import Database
from barbu.service.use_case import use_case

_SEEN_SECONDS = 600  # how exactly a device's last visit is known


async def recognise(caller: Caller, cookie: str) -> Caller:
    """Gives the caller the key that this cookie stands for, or none if its device was cut off."""
    found = await caller.app[Database].read(players.find_credential, tokens.fingerprint(cookie))
    if found is None:
        return caller._replace(player_key=cookie, cookie=cookie)
    key = found.key(cookie) if found.kind == "device" else None
    return caller._replace(player_key=key, cookie=cookie, credential=found)


async def confirm(caller: Caller) -> None:
    """Refuses a device that was cut off during its request, whose reply could show new tokens."""
    if caller.player_key and caller.credential:
        found = await caller.app[Database].read(players.find_credential, caller.cookie_hash)
        if not found or found.kind != "device":
            raise NoTokenError("player.gone")


@use_case("GET /player", cookie="sets", is_private=True)
async def read_player(caller: Caller) -> protocol.PlayerState:
    """Gives the player's settings, or says why this device is no longer that player."""
    database, now = caller.app[Database], caller.app.clock.now()
    own, player = caller.credential, caller.player_hash
    if own and own.kind in ("cut_off", "deleted"):
        return {"settings": {}, "ended": "cut_off" if own.kind == "cut_off" else "deleted"}
    seen_at = own.seen_at if own else await database.read(players.last_seen, player)
    if seen_at is not None and now - seen_at > _SEEN_SECONDS:
        with suppress(StorageError):  # a full disk must not hide the settings
            await database.write(players.mark_seen, player, caller.cookie_hash, now)
    return {"settings": await database.read(players.settings_of, player), "ended": None}


@use_case("PATCH /player", is_private=True)
async def change_settings(caller: Caller, body: protocol.SettingsChange) -> protocol.PlayerState:
    """Changes the settings that are named, and gives them all."""
    caller.require_key()
    database, player, now = caller.app[Database], caller.player_hash, caller.app.clock.now()
    if await database.read(players.last_seen, player) is None:
        caller.spend("history")
    caller.spend("bytes", json_bytes(body["settings"]))
    settings = await database.write(players.change_settings, player, body["settings"], now)
    return {"settings": settings, "ended": None}


@use_case("GET /player/devices", is_private=True)
async def list_devices(caller: Caller) -> protocol.Devices:
    """Lists the player's devices, oldest first, and dates their recovery link."""
    own = await caller.app[Database].read(players.credentials_of, caller.player_hash)
    recovery = next((each for each in own if each.kind == "recovery"), None)
    return {
        "devices": [
            {
                "id": each.id,
                "name": each.name,
                "is_this": each.secret_hash == caller.cookie_hash,
                "linked_at": each.created_at,
                "seen_at": each.seen_at,
                "has_seen_recovery": bool(recovery and each.has_seen(recovery)),
            }
            for each in own
            if each.kind == "device"
        ],
        "recovery_at": recovery.created_at if recovery else None,
    }


@use_case("POST /player/code", 201, cookie="needed", is_private=True)
async def make_code(caller: Caller, body: protocol.ThisDevice) -> protocol.NewCode:
    """Makes a code that links one other device. It replaces this device's last code."""
    code = credentials.new_code()
    await _add(caller, "code", code, body["device"])
    return {"code": code, "seconds": credentials.CODE_SECONDS}


@use_case("POST /player/recovery", 201, cookie="needed", is_private=True)
async def make_recovery(caller: Caller, body: protocol.ThisDevice) -> protocol.NewCode:
    """Makes a recovery link, which links any number of devices. It replaces the player's last."""
    secret = tokens.new_secret()
    await _add(caller, "recovery", secret, body["device"])
    return {"code": secret, "seconds": None}


@use_case("POST /player/code/check", is_private=True)
async def check_code(caller: Caller, body: protocol.LinkCode) -> protocol.CheckedCode:
    """Says whose a code or a recovery link is, without using it up."""
    found, _ = await _find_code(caller, body["code"])
    settings = await caller.app[Database].read(players.settings_of, found.device_hash)
    name, portrait = settings.get("name"), settings.get("portrait")
    return {
        "name": name if isinstance(name, str) else "",
        "portrait": portrait if isinstance(portrait, str) else None,
        "is_own": found.device_hash == caller.player_hash,
    }


@use_case("POST /player/devices", cookie="needed", is_private=True)
async def link_device(caller: Caller, body: protocol.Linking) -> None:
    """Gives this device, with its games and its linked devices, to the player who made the code."""
    caller.require_key()
    found, key = await _find_code(caller, body["code"])
    if found.device_hash != caller.player_hash:
        joiner = await _owner_of_all(caller, body["device"])
        changed = await caller.app[Database].write(players.link, joiner, key, found)
        await _catch_up(caller.app, changed)


@use_case("DELETE /player/devices/{device_id}", is_private=True)
async def cut_off_device(caller: Caller, device_id: Id) -> None:
    """Stops a device's cookie, tokens and sockets from working, and a recovery link that it saw."""
    owner = await _owner_of_all(caller)
    await _catch_up(caller.app, await caller.app[Database].write(players.cut_off, owner, device_id))


@use_case("DELETE /player", is_private=True)
async def delete_player(caller: Caller) -> None:
    """Deletes all that is the player's. Games with others keep an anonymous seat, for a bot."""
    owner = await _owner_of_all(caller)
    while (changed := await caller.app[Database].write(players.erase_some_tables, owner)).tables:
        await _catch_up(caller.app, changed)
    await _catch_up(caller.app, await caller.app[Database].write(players.erase, owner))


def _owner(caller: Caller, name: str) -> Owner:
    key, now = caller.require_key(), caller.app.clock.now()
    caller.spend("links")
    device = caller.credential or new_credential("device", caller.cookie or key, key, now, name)
    return Owner(key, device)


async def _owner_of_all(caller: Caller, name: str = "") -> Owner:
    return await caller.app[Database].read(belongings.with_unlisted, _owner(caller, name))


async def _add(caller: Caller, kind: Kind, given: str, name: str) -> None:
    owner, now = _owner(caller, name), caller.app.clock.now()
    secret = await _stretched(caller, given) if kind == "code" else given
    new = new_credential(kind, secret, owner.key, now, made_by=owner.device.secret_hash)
    await caller.app[Database].write(players.add_credential, owner, new)


async def _find_code(caller: Caller, typed: str) -> tuple[Credential, str]:
    """Finds a typed code or a recovery link's secret, and gives it with its player's key."""
    code = credentials.as_code(typed)
    if not code and not re.fullmatch(r"[\w-]{20,}", typed, re.ASCII):
        raise RequestError("player.code_shape", count=credentials.CODE_LENGTH)
    caller.spend("wrong_codes")  # first, so that guesses made all at once count too
    secret = await _stretched(caller, code) if code else typed
    found = await caller.app[Database].read(players.find_credential, tokens.fingerprint(secret))
    kind: Kind = "code" if code else "recovery"
    if found is None or found.kind != kind:
        raise players.unknown_code(kind)
    if found.has_expired(caller.app.clock.now()):
        raise NotFoundError("player.code_expired")
    caller.spend("wrong_codes", -1)
    return found, found.key(secret)


async def _stretched(caller: Caller, code: str) -> str:
    caller.spend("requests", 2 * HEAVY)
    return await caller.app.off_loop(credentials.secret_of_code, code)


async def _catch_up(app: App, changed: Changed) -> None:
    """Reloads the changed games, which closes old tokens' sockets. Other processes are notified."""
    for table_id in app[OpenTables].in_memory.keys() & changed.tables:
        with suppress(BarbuError, KeyError):  # upkeep's next round will reload it
            await app[OpenTables].in_memory[table_id].refresh()
    with suppress(BarbuError):
        await app[OpenPads].refresh()
    for table_id, person in changed.leavers:
        with suppress(BarbuError):  # the others can still give the seat to a bot
            await (await app[OpenTables].find(table_id)).send(seating.leave(person))
