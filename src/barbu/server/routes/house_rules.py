"""Copies of a browser's house rules, for when it erases its own or the port changes."""

from __future__ import annotations

from contextlib import suppress
from typing import Annotated

from fastapi import APIRouter, Path
from pydantic import Field as Constraint

from barbu.server import tokens
from barbu.server.errors import NoTokenError, RequestError, StorageError
from barbu.server.replies import Reply, worked_out
from barbu.server.routes.common import Body, TheCaller
from barbu.server.storage import house_rules as stored

router = APIRouter(prefix="/api/device/house-rules", include_in_schema=False)

MOST_KEPT = 100
_LONGEST = 100_000


class Draft(Body):
    draft: str | None = Constraint(min_length=1, max_length=_LONGEST)
    changed_at: float = Constraint(ge=0, allow_inf_nan=False)


@router.get("")
async def list_house_rules(caller: TheCaller) -> Reply:
    database, device_hash = caller.context.database, tokens.fingerprint(caller.device or "")
    copies = await database.read(stored.of_device, device_hash)
    if copies:
        with suppress(StorageError):  # a full disk must not hide them
            await database.write(stored.mark_seen, device_hash)
    return await worked_out(lambda: [copy._asdict() for copy in copies])


@router.put("/{key}", status_code=204)
async def keep_house_rules(
    key: Annotated[str, Path(pattern=r"^[a-z0-9]{1,32}$")], body: Draft, caller: TheCaller
) -> None:
    if not caller.device:
        raise NoTokenError("contest.needs_cookie")
    database, device_hash = caller.context.database, tokens.fingerprint(caller.device)
    copies = await database.read(stored.of_device, device_hash)
    if body.draft and sum(bool(each.draft) and each.key != key for each in copies) >= MOST_KEPT:
        raise RequestError("house.too_many", most=MOST_KEPT)
    if key not in [each.key for each in copies]:
        caller.context.meters.new_games.spend(caller.address)
    copy = stored.Copy(key, body.draft, body.changed_at)
    await database.write(stored.keep, device_hash, copy, MOST_KEPT)
