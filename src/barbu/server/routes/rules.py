"""The built-in rule sets and bots."""

from __future__ import annotations

from fastapi import APIRouter

from barbu.bots.levels import LEVELS
from barbu.errors import RulesError
from barbu.rules.loading import PRESET_IDS, preset
from barbu.rules.page import RulesPage, rules_page
from barbu.server.errors import NotFoundError
from barbu.server.routes.common import Language

router = APIRouter(prefix="/api", tags=["rules"])


@router.get("/rules")
def list_rules(lang: Language = "en") -> list[RulesPage]:
    return [rules_page(preset(name), lang) for name in PRESET_IDS]


@router.get("/rules/{preset_id}")
def read_rules_page(preset_id: str, lang: Language = "en") -> RulesPage:
    try:
        return rules_page(preset(preset_id), lang)
    except RulesError as error:
        raise NotFoundError.caused_by(error) from None


@router.get("/bots")
async def list_bots() -> list[str]:
    """The levels that can take a seat, weakest first."""
    return list(LEVELS)
