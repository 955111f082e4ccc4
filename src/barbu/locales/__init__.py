"""The message catalogues and their formatter, whose twin is `web/src/shared/i18n/format.ts`.

A message is a string with `{name}` or `{name:form}` holes, or a `{"one": …, "other": …}` pair
chosen by the parameter `count`. docs/develop/architecture.md lists the forms.
"""

from __future__ import annotations

import json
import re
from collections.abc import Mapping
from functools import cache
from pathlib import Path
from typing import Any, Literal, NamedTuple, get_args

Language = Literal["en", "fr", "hu"]
LANGUAGES: tuple[Language, ...] = get_args(Language)

_HOLE = re.compile(r"\{(\w+)(?::(\w+))?\}")


class Message(NamedTuple):
    """Something to say, not yet in any language."""

    code: str
    params: Mapping[str, Any]

    def to_data(self) -> dict[str, Any]:
        return {"code": self.code, "params": dict(self.params)}


def message(code: str, /, **params: Any) -> Message:
    return Message(code, params)


@cache
def catalogue(language: str) -> dict[str, Any]:
    entries: dict[str, Any] = json.loads(Path(__file__).with_name(f"{language}.json").read_bytes())
    return entries


def plain(number: float) -> str:
    return str(number or 0).removesuffix(".0").replace("-", "−")


def signed(number: float) -> str:
    return f"+{plain(number)}" if number > 0 else plain(number)


def capitalised(text: str) -> str:
    return text[:1].upper() + text[1:]


class Translator:
    """Puts codes into one language: `Translator("fr")("move.follow_suit", suit="H")`."""

    def __init__(self, language: str = "en") -> None:
        self.language = language

    def __call__(self, code: str, /, **params: Any) -> str:
        entry: Any = catalogue(self.language)
        for part in code.split("."):
            entry = entry[part]
        if isinstance(entry, dict):
            entry = entry["one" if self._is_singular(params["count"]) else "other"]
        return _HOLE.sub(lambda hole: self.form(hole[2], params[hole[1]]), entry)

    def say(self, said: Message) -> str:
        return self(said.code, **said.params)

    def _is_singular(self, count: float) -> bool:
        return abs(count) < 2 if self.language == "fr" else abs(count) == 1

    def form(self, form: str | None, value: Any) -> str:
        """Puts a value into words, in one of the catalogue's forms such as a card's name."""
        if isinstance(value, list | tuple):
            if form == "or":
                return self._join([self.form(None, item) for item in value], "list.or")
            return self._join([self.form(form, item) for item in value], "list.and")
        if isinstance(value, dict) and "code" in value:
            return self(value["code"], **value["params"])
        if isinstance(value, dict):  # a rule file's words, by language
            return str(value.get(self.language) or value.get("en") or next(iter(value.values())))
        if form is None:
            return self._decimal(plain(value)) if isinstance(value, int | float) else str(value)
        if form == "signed":
            return self._decimal(signed(value))
        words: str | dict[str, str] = catalogue(self.language)["forms"][form]
        if isinstance(words, str):
            return self(f"forms.{form}", rank=value[0], suit=value[1])
        return words[str(value)]

    def _decimal(self, number: str) -> str:
        return number.replace(".", catalogue(self.language)["list"]["decimal"])

    def _join(self, items: list[str], code: str) -> str:
        if len(items) < 2:
            return "".join(items)
        return self(code, first=", ".join(items[:-1]), last=items[-1])
