"""Writes `Rules` back out, whole: as plain data for records, and as a rule file."""

from __future__ import annotations

import json
from dataclasses import asdict, fields
from fractions import Fraction
from typing import Any

from barbu.rules.model import ANY_LANGUAGE, RULES_VERSION, Contract, Rules, Text


def rules_to_data(rules: Rules) -> dict[str, Any]:
    """JSON data that reads back as equal rules, without needing any preset."""
    data = {field.name: _plain(getattr(rules, field.name)) for field in fields(rules)}
    data["remove"] = {str(count): _plain(cards) for count, cards in rules.remove}
    data["doubling"] = asdict(rules.doubling)
    data["contracts"] = {contract.id: _contract_to_data(contract) for contract in rules.contracts}
    return {"version": RULES_VERSION} | data


def rules_to_toml(rules: Rules) -> str:
    data = rules_to_data(rules)
    tables = {"doubling": data.pop("doubling")}
    tables |= {f"contracts.{name}": table for name, table in data.pop("contracts").items()}
    lines = [f"{key} = {_toml(value)}" for key, value in data.items() if value not in ("", {})]
    for name, table in tables.items():
        lines += ["", f"[{name}]", *(f"{key} = {_toml(value)}" for key, value in table.items())]
    return "\n".join(lines) + "\n"


def _contract_to_data(contract: Contract) -> dict[str, Any]:
    data = {}
    for field in fields(contract):
        value = getattr(contract, field.name)
        if field.name != "id" and value != field.default:
            data[field.name] = dict(value) if field.name == "points" else _plain(value)
    return data


def _plain(value: Any) -> Any:
    if isinstance(value, Text):
        versions = dict(value.versions)
        return versions.get(ANY_LANGUAGE, versions or "")
    if isinstance(value, Fraction):
        return int(value) if value.denominator == 1 else float(value)
    if isinstance(value, tuple):
        return [item if type(item) is int else _plain(item) for item in value]
    return str(value) if isinstance(value, str) else value


def _toml(value: Any) -> str:
    """On one line, unlike `tomli-w`. Keys are bare, and JSON spells the rest as TOML does."""
    if isinstance(value, dict):
        return "{ " + ", ".join(f"{key} = {_toml(item)}" for key, item in value.items()) + " }"
    return json.dumps(value, ensure_ascii=False)
