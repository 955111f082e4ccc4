"""Typed access to parsed TOML or JSON, with errors that name the key."""

from __future__ import annotations

import unicodedata
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, TypeVar

from barbu.errors import BarbuError, nearest, quoted

T = TypeVar("T")

_DASHES = str.maketrans("−–—", "---")
# Control codes, lone surrogates, line breaks and the marks that reverse writing direction.
_UNSAFE_CATEGORIES = ("Cc", "Cs", "Zl", "Zp")
_DIRECTION_MARKS = frozenset("\u202a\u202b\u202c\u202d\u202e\u2066\u2067\u2068\u2069")
_MOST_COMPOSED = 4  # characters that normalising can turn into one


@dataclass(slots=True)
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

    def get(self, key: str, default: object = None) -> Field:
        return self.child(key, self.mapping().get(key, default))

    def with_value(self, value: Any) -> Field:
        return Field(value, self.path, self.error_type)

    def mapping(self) -> Mapping[Any, Any]:
        if not isinstance(self.value, Mapping):
            raise self.fault("field.not_table", value=quoted(self.value))
        return self.value

    def table(self, known: Collection[str] | None = None) -> dict[str, Field]:
        given = self.mapping()
        if known is not None:
            allowed = set(known)
            for key in map(str, given):
                if key not in allowed:
                    raise self.child(key).misspelt("field.unknown_key", key, known)
        return {str(key): self.child(key, value) for key, value in given.items()}

    def sequence(self) -> Sequence[Any]:
        if not isinstance(self.value, list | tuple):
            raise self.fault("field.not_list", value=quoted(self.value))
        return self.value

    def items(self) -> Iterator[Field]:
        """A list's fields, made one at a time, so a huge list is refused at its first fault."""
        return map(self.with_value, self.sequence())

    def each(self, read: Callable[[Field], T]) -> tuple[T, ...]:
        """Reads each distinct value of a list only once, so that many repeats are cheap."""
        known: dict[object, T] = {}
        values = []
        for value in self.sequence():
            # True is equal to 1, but is not read as it is; and a list cannot be a key.
            key = value if type(value) in (str, int, float) else (id(value),)
            if key not in known:
                known[key] = read(self.with_value(value))
            values.append(known[key])
        return tuple(values)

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
            value = int(value.strip().translate(_DASHES))
        if isinstance(value, float) and value.is_integer():
            value = int(value)
        if isinstance(value, bool) or not isinstance(value, int):
            raise self.fault("field.not_integer", value=quoted(value))
        if not least <= value <= most:
            raise self.fault("field.out_of_range", value=quoted(value), least=least, most=most)
        return value

    def integers(self, least: int, most: int) -> tuple[int, ...]:
        values = self.sequence()
        if {*map(type, values)} == {int} and least <= min(values) and max(values) <= most:
            return tuple(values)
        return self.each(lambda item: item.integer(least, most))

    def string(self) -> str:
        if not isinstance(self.value, str):
            raise self.fault("field.not_text", value=quoted(self.value))
        return self.value

    def words(self, longest: int) -> str:
        """Reads one line of a person's own text, such as a name."""
        text = self.string().strip()
        # Normalising takes time by the square of a run of accents, and stops every thread.
        if len(text) > _MOST_COMPOSED * longest:
            raise self.fault("field.too_long", length=len(text), most=longest)
        text = unicodedata.normalize("NFC", text)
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
    digits = text.strip()
    digits = digits[1:] if digits[:1].translate(_DASHES) in ("+", "-") else digits
    return len(digits) < 20 and digits.isascii() and digits.isdigit()
