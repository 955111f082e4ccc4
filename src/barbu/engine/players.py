"""Players' names, and when two of them are the same name."""

from __future__ import annotations

import re
import unicodedata
from collections.abc import Collection, Sequence
from functools import cache, lru_cache
from itertools import combinations

from barbu.errors import SetupError
from barbu.rules import limits
from barbu.rules.fields import Field
from barbu.rules.model import Rules
from barbu.rules.setup import Setup, set_up

# Unicode's Default_Ignorable_Code_Point, which `unicodedata` lacks, and the annotation marks.
_INVISIBLE = re.compile(
    "[\u00ad\u034f\u061c\u115f\u1160\u17b4\u17b5\u180b-\u180f\u200b-\u200f\u202a-\u202e"
    "\u2060-\u206f\u3164\ufe00-\ufe0f\ufeff\uffa0\ufff0-\ufffb\U0001bca0-\U0001bca3"
    "\U0001d173-\U0001d17a\U000e0000-\U000e0fff]"
)
# The empty Braille cell and the null notehead are symbols, but are drawn as spaces.
_BLANK_SYMBOLS = str.maketrans("\u2800\U0001d159", "  ")
# The flag of Wales, for one, is a black flag followed by invisible letters.
_REGIONAL_FLAG = re.compile("\U0001f3f4[\U000e0030-\U000e007a]+\U000e007f")
_JOINER, _NON_JOINER = "\u200d", "\u200c"
_VIRAMA = 9  # the combining class of the sign that joins consonants in Indic scripts


@lru_cache(maxsize=2048)
def name_key(name: str) -> str:
    """What two names share if a reader would take them for the same name.

    Case, compatibility forms, the kind and number of spaces, and invisible characters do not
    count. A joiner counts where it changes the look of its neighbours. Accents always count.
    """
    flags = {at for flag in _REGIONAL_FLAG.finditer(name) for at in range(*flag.span())}
    shown = ""
    for at, char in enumerate(name):
        if not _INVISIBLE.match(char) or at in flags or _shapes(shown, char, name[at + 1 :]):
            shown += char
    folded = unicodedata.normalize("NFKD", shown).casefold()
    return " ".join(unicodedata.normalize("NFKC", folded).translate(_BLANK_SYMBOLS).split())


def is_same_name(one: str, other: str, *, are_stored: bool = False) -> bool:
    """Whether two names are one person's. If both `are_stored`, only their case is ignored."""
    key = str.casefold if are_stored else name_key
    return key(one) == key(other)


def _shapes(before: str, char: str, after: str) -> bool:
    """Whether this is a joiner that shows: in an emoji, an Indic cluster or a Persian word."""
    if char not in (_JOINER, _NON_JOINER) or not before:
        return False
    following = _INVISIBLE.sub("", after)[:1] or " "
    if unicodedata.combining(before[-1]) == _VIRAMA:
        return char == _JOINER or following.isalpha()
    if char == _JOINER:
        return {unicodedata.category(each) for each in (before[-1], following)} <= {"So", "Sk"}
    letter = next((each for each in reversed(before) if not unicodedata.combining(each)), "")
    return letter in _letters_with("<initial>") and following in _letters_with("<final>")


@cache
def _letters_with(form: str) -> frozenset[str]:
    """The Arabic letters that have this joined form."""
    forms = (unicodedata.decomposition(chr(code)).split() for code in range(0xFB50, 0xFF00))
    return frozenset(chr(int(each[1], 16)) for each in forms if each[:-1] == [form])


def read_name(
    field: Field, longest: int = limits.PLAYER_NAME_LENGTH, *, stored: Collection[object] = ()
) -> str:
    """Refuses a name in which nothing can be seen, unless it is among those already `stored`."""
    name = field.words(longest)
    if not name_key(name) and field.value not in stored:
        raise field.fault("field.empty")
    return name


def require_distinct(names: Sequence[str], stored: Collection[str] = ()) -> None:
    for one, other in combinations(names, 2):
        if is_same_name(one, other, are_stored=one in stored and other in stored):
            raise SetupError("entry.same_name", name=one)


def seat_players(
    rules: Rules, players: int | Sequence[str] | None, stored: Collection[object] = ()
) -> tuple[Setup, tuple[str, ...]]:
    if players is None:
        players = rules.default_players
    if isinstance(players, int):
        return set_up(rules, players), tuple(f"Player {seat + 1}" for seat in range(players))
    names = Field(players, "players", SetupError)
    setup = set_up(rules, len(names.sequence()))
    return setup, tuple(read_name(name, stored=stored) for name in names.items())
