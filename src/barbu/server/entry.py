"""The use cases that even a closed server answers: what it is, and giving its password."""

from __future__ import annotations

from typing import Annotated

from annotated_types import MaxLen
from typing_extensions import TypedDict

from barbu.refusals import ForbiddenError
from barbu.server.door import PASSWORD_LENGTH
from barbu.server.services import Services
from barbu.service.app import Caller
from barbu.service.protocol import request
from barbu.service.use_case import use_case


class About(TypedDict):
    """`contact` is the owner's own line, and a `keep_days` of 0 is for ever."""

    contact: str | None
    keep_days: float


@request
class Password(TypedDict):
    """The server's password, or the key that an invitation has in its place."""

    password: Annotated[str, MaxLen(PASSWORD_LENGTH)]


@use_case("GET /about", cookie="ignored", is_private=True, is_open=True)
async def read_about(caller: Caller) -> About:
    options = caller.app[Services].options
    return {"contact": options.contact, "keep_days": options.keep_days}


@use_case("POST /entry", cookie="admits", is_open=True)
async def enter(caller: Caller, body: Password) -> None:
    """Sets the cookie that a closed server asks of every other call."""
    caller.spend("wrong_codes")  # first, so that guesses made all at once count too
    if not caller.app[Services].door.opens_to(body["password"]):
        raise ForbiddenError("door.wrong")
    caller.spend("wrong_codes", -1)
