"""A player on several devices: their settings, linking, recovery, cutting off and deleting."""

from __future__ import annotations

import re
from contextlib import suppress

from barbu.errors import BarbuError
from barbu.features.pads.live.open_pads import OpenPads
from barbu.features.players import codes, protocol
from barbu.features.players.sql import belongings, older_tokens, players
from barbu.features.tables.live.open_tables import OpenTables
from barbu.refusals import NotFoundError, PlayerChangedError, RequestError, StorageError
from barbu.service import tokens
from barbu.service.app import HEAVY, App, Caller
from barbu.service.people import Actor, Grant, GrantKind, PlayerId, newcomer
from barbu.service.protocol import Id
from barbu.service.sizes import json_bytes
from barbu.service.sql.database import Database
from barbu.service.sql.people import find_grant
from barbu.service.use_case import use_case

_SEEN_SECONDS = 600  # how exactly a device's last visit is known


async def recognise(caller: Caller, cookie: str) -> Caller:
    """Gives the caller the player that this cookie stands for, unless its device has ended."""
    database, hashed = caller.app[Database], tokens.fingerprint(cookie)
    found = await database.read(players.find_device, hashed)
    if found and found.ended:
        return caller._replace(cookie=cookie, ended=found.ended)
    device = Grant(hashed, "device", found.player, hashed) if found else newcomer(cookie)
    caller = caller._replace(cookie=cookie, device=device)
    if found and found.has_older_tokens:
        with suppress(StorageError, PlayerChangedError):  # its next request tries again
            nameless = await database.read(older_tokens.find, cookie)
            for first in range(0, len(nameless) + 1, older_tokens.AT_ONCE):
                some = nameless[first : first + older_tokens.AT_ONCE]
                changed = await database.write(older_tokens.claim, caller.as_player(), some)
                await caller.app[OpenTables].catch_up(changed)
    return caller


@use_case("GET /player", cookie="sets", is_private=True)
async def read_player(caller: Caller) -> protocol.PlayerState:
    """Gives the player's settings, or says why this device is no longer that player."""
    database, now = caller.app[Database], caller.app.clock.now()
    device = await database.read(players.find_device, caller.device and caller.device.hash)
    if device and now - device.seen_at > _SEEN_SECONDS:
        with suppress(StorageError):  # a full disk must not hide the settings
            await database.write(players.mark_seen, device, now)
    settings = await database.read(players.settings_of, caller.player)
    return {"settings": settings, "ended": caller.ended}


@use_case("PATCH /player", is_private=True)
async def change_settings(caller: Caller, body: protocol.SettingsChange) -> protocol.PlayerState:
    """Changes the settings that are named, and gives them all."""
    actor = caller.as_player()
    if actor.by.kind == "newcomer":
        caller.spend("history")
    caller.spend("bytes", json_bytes(body["settings"]))
    settings = await caller.app[Database].write(players.change_settings, actor, body["settings"])
    return {"settings": settings, "ended": None}


@use_case("GET /player/devices", is_private=True)
async def list_devices(caller: Caller) -> protocol.Devices:
    """Lists the player's devices, oldest first, and dates their recovery link."""
    own = await caller.app[Database].read(players.devices_of, caller.player)
    recovery = await caller.app[Database].read(players.recovery_of, caller.player)
    return {
        "devices": [
            {
                "id": each.id,
                "name": each.name,
                "is_this": each.hash == tokens.fingerprint(caller.cookie or ""),
                "linked_at": each.created_at,
                "seen_at": each.seen_at,
                "has_seen_recovery": bool(recovery and each.has_seen(recovery)),
            }
            for each in own
            if each.name or len(own) > 1
        ],
        "recovery_at": recovery.created_at if recovery else None,
    }


@use_case("POST /player/code", 201, cookie="needed", is_private=True)
async def make_code(caller: Caller, body: protocol.ThisDevice) -> protocol.NewCode:
    """Makes a code that links one other device. It replaces this device's last code."""
    actor, code = _owner(caller), codes.new_code()
    actor.give("code", "", await _stretched(caller, code))
    await caller.app[Database].write(players.add_code, actor, body["device"])
    return {"code": code, "seconds": codes.CODE_SECONDS}


@use_case("POST /player/recovery", 201, cookie="needed", is_private=True)
async def make_recovery(caller: Caller, body: protocol.ThisDevice) -> protocol.NewCode:
    """Makes a recovery link, which links any number of devices. It replaces the player's last."""
    actor = _owner(caller)
    secret = actor.give("recovery", "", tokens.new_secret())
    await caller.app[Database].write(players.add_code, actor, body["device"])
    return {"code": secret, "seconds": None}


@use_case("POST /player/code/check", is_private=True)
async def check_code(caller: Caller, body: protocol.LinkCode) -> protocol.CheckedCode:
    """Says whose a code or a recovery link is, without using it up."""
    found = await _find_code(caller, body["code"])
    settings = await caller.app[Database].read(players.settings_of, found.player)
    name, portrait = settings.get("name"), settings.get("portrait")
    return {
        "name": name if isinstance(name, str) else "",
        "portrait": portrait if isinstance(portrait, str) else None,
        "is_own": found.player == caller.player,
    }


@use_case("POST /player/devices", cookie="needed", is_private=True)
async def link_device(caller: Caller, body: protocol.Linking) -> None:
    """Gives this device, with its games and its linked devices, to the player who made the code."""
    caller.as_player()
    found = await _find_code(caller, body["code"])
    if found.player != caller.player:
        app, joiner = caller.app, _owner(caller)
        await app[OpenTables].catch_up(
            await app[Database].write(players.link, joiner, body["device"], found)
        )


@use_case("DELETE /player/devices/{device_id}", is_private=True)
async def cut_off_device(caller: Caller, device_id: Id) -> None:
    """Stops a device's cookie, tokens, links and sockets, and a recovery link that it saw."""
    changed = await caller.app[Database].write(players.cut_off, _owner(caller), device_id)
    await caller.app[OpenTables].catch_up(changed)


@use_case("DELETE /player", is_private=True)
async def delete_player(caller: Caller) -> None:
    """Deletes all that is the player's. Games with others keep an anonymous seat, for a bot."""
    changed = await caller.app[Database].write(players.begin_deletion, _owner(caller))
    await caller.app[OpenTables].catch_up(changed)
    with suppress(BarbuError):  # upkeep's next round does it
        await caller.app[OpenPads].refresh()
    await _erase(caller.app, caller.player)


async def finish_deletions(app: App) -> None:
    """Goes on with any that a crash has cut short."""
    for player in await app[Database].read(players.being_deleted):
        await _erase(app, player)


async def _erase(app: App, player: PlayerId) -> None:
    while changed := await app[Database].write(belongings.erase_more, player):
        await app[OpenTables].catch_up(changed)


def _owner(caller: Caller) -> Actor:
    actor = caller.as_player()
    caller.spend("links")
    return actor


async def _find_code(caller: Caller, typed: str) -> Grant:
    """Finds a typed code, or a recovery link's secret."""
    code = codes.as_code(typed)
    if not code and not re.fullmatch(r"[\w-]{20,}", typed, re.ASCII):
        raise RequestError("player.code_shape", count=codes.CODE_LENGTH)
    caller.spend("wrong_codes")  # first, so that guesses made all at once count too
    secret = await _stretched(caller, code) if code else typed
    found = await caller.app[Database].read(find_grant, tokens.fingerprint(secret))
    kind: GrantKind = "code" if code else "recovery"
    if found is None or found.kind != kind:
        raise codes.unknown_code(kind)
    if code and caller.app.clock.now() > found.created_at + codes.CODE_SECONDS:
        raise NotFoundError("player.code_expired")
    caller.spend("wrong_codes", -1)
    return found


async def _stretched(caller: Caller, code: str) -> str:
    caller.spend("requests", 2 * HEAVY)
    return await caller.app.off_loop(codes.secret_of_code, code)
