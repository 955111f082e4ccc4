"""The built-in rule sets and bots, and the checking of house rules."""

from __future__ import annotations

from typing import Any

from fastapi import APIRouter, Request

from barbu.bots.levels import LEVELS
from barbu.errors import RulesError
from barbu.rules.loading import PRESET_IDS, preset, read_untrusted, read_uploaded
from barbu.rules.page import RulesPage, rules_page
from barbu.rules.reader import Reading
from barbu.rules.writer import rules_to_data, rules_to_toml
from barbu.server.errors import NotFoundError
from barbu.server.replies import Reply, worked_out
from barbu.server.routes.common import Body, Language, TheCaller

router = APIRouter(prefix="/api", tags=["rules"])


@router.get("/rules")
def list_rules(lang: Language = "en") -> list[RulesPage]:
    return [rules_page(preset(name), lang) for name in PRESET_IDS]


class RulesToCheck(Body):
    rules: Any


@router.post("/rules/check", response_model=dict[str, Any])
async def check_rules(body: RulesToCheck, caller: TheCaller, lang: Language = "en") -> Reply:
    """A preset's id or a rule file's content, given back whole, with its page and as a file."""
    caller.spend_heavily()
    return await worked_out(lambda: _checked(read_untrusted(body.rules), lang))


@router.post("/rules/upload", response_model=dict[str, Any])
async def upload_rules(request: Request, caller: TheCaller, lang: Language = "en") -> Reply:
    """As `check`, for the bytes of a rule file, however it was saved."""
    caller.spend_heavily()
    content = await request.body()
    return await worked_out(lambda: _checked(read_uploaded(content), lang))


def _checked(reading: Reading, language: str) -> dict[str, Any]:
    return {
        "rules": rules_to_data(reading.rules),
        "file": rules_to_toml(reading.rules),
        "page": rules_page(reading.rules, language),
        "notes": [note.to_data() for note in reading.notes],
    }


@router.get("/rules/{preset_id}")
def read_rules_page(preset_id: str, lang: Language = "en") -> RulesPage:
    try:
        return rules_page(preset(preset_id), lang)
    except RulesError as error:
        raise NotFoundError.caused_by(error) from None


@router.get("/bots")
async def list_bots(caller: TheCaller) -> dict[str, Any]:
    """The levels that can take a seat, weakest first, and whether the strongest are ready."""
    return {"levels": list(LEVELS), "status": caller.context.lobby.bots.status(LEVELS)}
