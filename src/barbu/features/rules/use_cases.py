"""The built-in rule sets and bots, and the checking of house rules."""

from __future__ import annotations

from functools import partial

from barbu.bots.court.members import COURT
from barbu.bots.levels import LEVELS
from barbu.features.rules.given import find_preset
from barbu.features.rules.protocol import Bots, CheckedRules, RulesToCheck
from barbu.rules.loading import PRESET_IDS, preset, read_uploaded, read_with_doubts
from barbu.rules.page import RulesPage, rules_page
from barbu.rules.reader import Reading
from barbu.rules.text_files import CodePage
from barbu.rules.writer import rules_to_data, rules_to_toml
from barbu.service.app import HEAVY, Caller
from barbu.service.protocol import Language, message_of
from barbu.service.use_case import use_case


@use_case("GET /rules", cookie="ignored", runs="device first")
async def list_rules(caller: Caller, lang: Language = "en") -> list[RulesPage]:
    return await caller.app.off_loop(
        lambda: [rules_page(preset(name), lang) for name in PRESET_IDS]
    )


@use_case("GET /rules/{preset_id}", cookie="ignored", runs="device first")
async def read_rules(caller: Caller, preset_id: str, lang: Language = "en") -> RulesPage:
    return await caller.app.off_loop(lambda: rules_page(find_preset(preset_id), lang))


@use_case("POST /rules/check", cookie="ignored", runs="device first")
async def check_rules(caller: Caller, body: RulesToCheck, lang: Language = "en") -> CheckedRules:
    caller.spend("requests", HEAVY)
    read = partial(read_with_doubts, body["rules"], is_stored=body.get("is_stored", False))
    return await caller.app.off_loop(lambda: _checked(read(), lang))


@use_case("POST /rules/upload", cookie="ignored", runs="device first")
async def upload_rules(
    caller: Caller, content: bytes, lang: Language = "en", code_page: int | None = None
) -> CheckedRules:
    """Checks a rule file, however it was saved."""
    caller.spend("requests", HEAVY)
    read = partial(read_uploaded, content, CodePage(lang, code_page))
    return await caller.app.off_loop(lambda: _checked(read(), lang))


@use_case("GET /bots", cookie="ignored")
async def list_bots(caller: Caller) -> Bots:
    return {"levels": list(LEVELS), "court": list(COURT), "status": caller.app.thinker.status()}


def _checked(reading: Reading, language: str) -> CheckedRules:
    return {
        "rules": rules_to_data(reading.rules),
        "file": rules_to_toml(reading.rules),
        "page": rules_page(reading.rules, language),
        "notes": list(map(message_of, reading.notes)),
    }
