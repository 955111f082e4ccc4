"""The built-in rule sets and bots, and the checking of house rules."""

from __future__ import annotations

from collections.abc import Iterable
from functools import partial

from barbu.bots.levels import LEVELS
from barbu.errors import BarbuError, RulesError
from barbu.features.rules.protocol import Bots, CheckedRules, RulesToCheck
from barbu.refusals import NotFoundError
from barbu.rules.loading import (
    PRESET_IDS,
    preset,
    read_new,
    read_untrusted,
    read_uploaded,
    read_with_doubts,
)
from barbu.rules.model import Rules
from barbu.rules.page import RulesPage, rules_page
from barbu.rules.reader import Reading
from barbu.rules.writer import rules_to_data, rules_to_toml
from barbu.service.app import HEAVY, Caller
from barbu.service.protocol import Language, RulesSource, message_of


async def list_rules(caller: Caller, lang: Language = "en") -> list[RulesPage]:
    return await caller.app.thinker.compute(
        lambda: [rules_page(preset(name), lang) for name in PRESET_IDS]
    )


async def read_rules(caller: Caller, preset_id: str, lang: Language = "en") -> RulesPage:
    return await caller.app.thinker.compute(lambda: rules_page(find_preset(preset_id), lang))


async def check_rules(caller: Caller, body: RulesToCheck, lang: Language = "en") -> CheckedRules:
    caller.spend("requests", HEAVY)
    read = partial(read_with_doubts, body["rules"], is_stored=body.get("is_stored", False))
    return await caller.app.thinker.compute(lambda: _checked(read(), lang))


async def upload_rules(caller: Caller, content: bytes, lang: Language = "en") -> CheckedRules:
    """Checks a rule file, however it was saved."""
    caller.spend("requests", HEAVY)
    return await caller.app.thinker.compute(lambda: _checked(read_uploaded(content), lang))


async def list_bots(caller: Caller) -> Bots:
    return {"levels": list(LEVELS), "status": caller.app.thinker.status()}


def find_preset(preset_id: str) -> Rules:
    try:
        return preset(preset_id)
    except RulesError as error:
        raise NotFoundError.caused_by(error) from None


async def read_given_rules(caller: Caller, given: RulesSource, *, is_stored: bool = False) -> Rules:
    """With `is_stored`, they belong to a pad or a club that exists already."""
    read = read_untrusted if is_stored else read_new
    try:
        return (await caller.app.thinker.compute(partial(read, given))).rules
    except BarbuError as error:
        raise error.at("where.key", key="rules") from None


def once_each(rules: Rules, contracts: Iterable[str]) -> Rules:
    """A short game: these contracts in order, the declarer changing every deal, no doubles owed."""
    data = rules_to_data(rules)
    data |= {"order": "fixed", "declarer": "each_deal", "rounds": 1}
    data["play"], data["doubling"]["owed"] = list(dict.fromkeys(contracts)), 0
    return read_untrusted(data).rules


def _checked(reading: Reading, language: str) -> CheckedRules:
    return {
        "rules": rules_to_data(reading.rules),
        "file": rules_to_toml(reading.rules),
        "page": rules_page(reading.rules, language),
        "notes": list(map(message_of, reading.notes)),
    }
