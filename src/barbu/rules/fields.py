"""Typed access to parsed TOML or JSON, with errors that name the key."""

from __future__ import annotations

import unicodedata
from collections.abc import Callable, Collection, Iterable, Mapping
from dataclasses import dataclass
from typing import Any, TypeVar

from barbu.errors import BarbuError, nearest, quoted

T = TypeVar("T")

_DASHES = str.maketrans("−–—", "---")
# Control codes, lone surrogates, line breaks and the marks that reverse writing direction.
_UNSAFE_CATEGORIES = ("Cc", "Cs", "Zl", "Zp")
_DIRECTION_MARKS = frozenset("\u202a\u202b\u202c\u202d\u202e\u2066\u2067\u2068\u2069")


@dataclass(frozen=True, slots=True)
class Field:
    """A value, the path that led to it and the kind of error to raise about it."""

    value: Any
    path: str
    error_type: type[BarbuError]

    def fault(self, code: str, /, **params: Any) -> BarbuError:
        error = self.error_type(code, **params)
        return error.at("where.key", key=self.path) if self.path else error

    def misspelt(self, code: str, word: object, known: Collection[str]) -> BarbuError:
        """A refusal that suggests the nearest known name, or lists them all."""
        guess = nearest(word, known)
        if guess:
            return self.fault(f"{code}.near", value=quoted(word), guess=guess)
        return self.fault(f"{code}.far", value=quoted(word), known=list(known))

    def child(self, key: object, value: Any = None) -> Field:
        name = quoted(key)
        return Field(value, f"{self.path}.{name}" if self.path else name, self.error_type)

    def holding(self, value: Any) -> Field:
        return Field(value, self.path, self.error_type)

    def table(self, known: Collection[str] | None = None) -> dict[str, Field]:
        if not isinstance(self.value, Mapping):
            raise self.fault("field.not_table", value=quoted(self.value))
        fields = {str(key): self.child(key, value) for key, value in self.value.items()}
        for key, field in fields.items():
            if known is not None and key not in known:
                raise field.misspelt("field.unknown_key", key, known)
        return fields

    def items(self) -> list[Field]:
        if not isinstance(self.value, list | tuple):
            raise self.fault("field.not_list", value=quoted(self.value))
        return [self.holding(item) for item in self.value]

    def distinct(self, read: Callable[[Field], T]) -> tuple[T, ...]:
        values: list[T] = []
        for item in self.items():
            value = read(item)
            if value in values:
                raise self.fault("field.twice", value=quoted(value))
            values.append(value)
        return tuple(values)

    def flag(self) -> bool:
        if not isinstance(self.value, bool):
            raise self.fault("field.not_flag", value=quoted(self.value))
        return self.value

    def integer(self, least: int, most: int) -> int:
        value = self.value
        if isinstance(value, str) and _is_number(value):
            value = int(value.translate(_DASHES))
        if isinstance(value, float) and value.is_integer():
            value = int(value)
        if isinstance(value, bool) or not isinstance(value, int):
            raise self.fault("field.not_integer", value=quoted(value))
        if not least <= value <= most:
            raise self.fault("field.out_of_range", value=quoted(value), least=least, most=most)
        return value

    def string(self) -> str:
        if not isinstance(self.value, str):
            raise self.fault("field.not_text", value=quoted(self.value))
        return self.value

    def words(self, longest: int) -> str:
        """One line of a person's own text."""
        text = unicodedata.normalize("NFC", self.string()).strip()
        if all(unicodedata.category(char) in ("Cf", "Zs") for char in text):
            raise self.fault("field.empty")
        if len(text) > longest:
            raise self.fault("field.too_long", length=len(text), most=longest)
        for char in text:
            if unicodedata.category(char) in _UNSAFE_CATEGORIES or char in _DIRECTION_MARKS:
                raise self.fault("field.control_character", value=quoted(char))
        return text

    def choice(self, options: Iterable[T]) -> T:
        by_name = {str(option).lower(): option for option in options}
        name = quoted(self.value).strip().lower()
        if name not in by_name:
            known = [str(option) for option in by_name.values()]
            raise self.misspelt("field.unknown_value", self.value, known)
        return by_name[name]


def _is_number(text: str) -> bool:
    digits = text.strip().translate(_DASHES)
    digits = digits[1:] if digits[:1] in ("+", "-") else digits
    return digits.isascii() and digits.isdigit() and len(digits) < 20
