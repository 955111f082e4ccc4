"""Reads cards and moves as people type them, in any of the languages."""

from __future__ import annotations

import re
import unicodedata
from contextlib import suppress
from functools import cache
from typing import NamedTuple

from barbu.engine.moves import read_move
from barbu.errors import BarbuError, IllegalMove, SetupError, quoted
from barbu.locales import LANGUAGES, catalogue
from barbu.rules.cards import CARDS, RANKS, SUITS, Card, read_card

LONGEST = 2000  # characters, which is several times a whole deal in words

_SYMBOLS = str.maketrans("♤♡❤♢♧", "♠♥♥♦♣")
_FILLERS = frozenset({"of", "and", "de", "et", "es"})
_RANK_FORMS = ("letter", "rank", "ranks")
_SUIT_FORMS = ("symbol", "suit", "suits")


class _Words(NamedTuple):
    """One language's spellings. Any start of a suit's name stands for each suit that has it."""

    ranks: dict[str, str]
    suits: dict[str, list[str]]


def plainly(text: str) -> str:
    """Gives the text without capitals or accents, and with one symbol for each suit."""
    letters = unicodedata.normalize("NFKD", text.casefold().replace("œ", "oe")).translate(_SYMBOLS)
    return "".join(char for char in letters if unicodedata.category(char)[0] != "M")


def read_cards(text: str, language: str = "en") -> list[Card]:
    """Reads `KH 10S`, `♠A Q 7 ♥K`, `roi de cœur, 7p` and so on. It tries `language` first."""
    words = re.findall(r"[♠♥♦♣]|[^\W_]+", plainly(_within_limit(text)))
    _refuse_ambiguous(text, language)
    in_notation = [card for word in words if (card := read_card(word))]
    if len(in_notation) == len(words):
        return in_notation
    words = [word for word in words if word not in _FILLERS]
    faults = []
    for each in dict.fromkeys((language, *LANGUAGES)):
        try:
            return _cards(words, _words_of(each))
        except SetupError as fault:
            faults.append(fault)
    # A language that knows all the words is likelier to be the one that was meant.
    raise min(faults, key=lambda fault: fault.code == "position.unreadable")


def read_moves(text: str, language: str = "en") -> list[str]:
    """Reads moves between spaces or commas. The commas of `double:0,2` stay its own."""
    words = re.findall(r"(?i)double:\d(?:,\d(?![^\s,;]))*|[^\s,;]+", _within_limit(text))
    return [_move(word, language, number) for number, word in enumerate(words, 1)]


def _refuse_ambiguous(text: str, language: str) -> None:
    """In French `8c` is a heart or a diamond, though English reads it. `8C` is the notation."""
    words, known = re.findall(r"[^\W_]+", text), _words_of(language)
    faults = []
    for word in words if not CARDS.keys() >= {*words} else ():
        try:
            _parts(plainly(word), known, has_suits_apart=False)
        except SetupError as fault:
            faults.append(fault)
    if faults and all(fault.code == "position.which_suit" for fault in faults):
        raise faults[0]


def _within_limit(text: str) -> str:
    if len(text) > LONGEST:
        raise SetupError("field.too_long", length=len(text), most=LONGEST)
    return text


def _move(word: str, language: str, number: int) -> str:
    _refuse_ambiguous(word, language)
    with suppress(BarbuError):
        return read_move(word)
    if plainly(word) in (plainly(catalogue(each)["table"]["pass"]) for each in LANGUAGES):
        return read_move("pass")
    with suppress(BarbuError, ValueError):
        (card,) = read_cards(word, language)
        return card
    raise IllegalMove("move.unreadable", value=quoted(word)).at(
        "where.move", move=number, value=quoted(word)
    )


@cache
def _words_of(language: str) -> _Words:
    forms = catalogue(language)["forms"]
    ranks = {plainly(forms[form][r]): r for form in _RANK_FORMS if form in forms for r in RANKS}
    suits: dict[str, list[str]] = {}
    for suit in SUITS:
        names = [plainly(forms[form][suit]) for form in _SUIT_FORMS if form in forms]
        for start in {name[:length] for name in names for length in range(1, len(name) + 1)}:
            suits.setdefault(start, []).append(suit)
    return _Words({"t": "T"} | ranks if "t" not in suits else ranks, suits)


def _cards(words: list[str], known: _Words) -> list[Card]:
    """Each suit goes with the ranks after it or, if a rank comes first, with those before it."""
    has_suits_apart = any(word in known.suits and word not in known.ranks for word in words)
    split = [_parts(word, known, has_suits_apart) for word in words]
    is_suit_first = bool(split) and split[0][0] in SUITS
    # A word such as `9h` is whole, whichever way round the others go.
    parts = [p for word in split for p in sorted(word, key=lambda p: (p in SUITS) != is_suit_first)]
    groups: list[tuple[str, list[str]]] = []
    for part in parts if is_suit_first else reversed(parts):
        if part in SUITS:
            groups.append((part, []))
        elif not groups:
            raise SetupError("position.no_suit", rank=part)
        else:
            groups[-1][1].append(part)
    lists_every_suit = sorted(suit for suit, _ in groups) == sorted(SUITS)
    for suit, ranks in groups:
        if not ranks and not lists_every_suit:
            raise SetupError("position.no_rank", suit=suit)
    cards = [CARDS[rank + suit] for suit, ranks in groups for rank in ranks]
    return cards if is_suit_first else cards[::-1]


def _parts(word: str, known: _Words, has_suits_apart: bool) -> list[str]:
    """Splits a word into ranks and suits, each as its letter in the notation."""
    if word in known.ranks and (has_suits_apart or len(word) != 2 or word.isdigit()):
        return [known.ranks[word]]
    if word in known.suits:
        return [_suit(word, word, known)]
    if has_suits_apart and (ranks := _ranks(word, known)):
        return ranks
    for at in range(1, len(word)):
        if word[at:] in known.suits and (ranks := _ranks(word[:at], known)):
            return [*ranks, _suit(word, word[at:], known)]
    for at in range(len(word) - 1, 0, -1):
        if word[:at] in known.suits and (ranks := _ranks(word[at:], known)):
            return [_suit(word, word[:at], known), *ranks]
    if ranks := _ranks(word, known):
        return ranks
    raise SetupError("position.unreadable", value=quoted(word))


def _ranks(word: str, known: _Words) -> list[str]:
    letters = [word] if word in known.ranks else re.findall(r"10|.", word)
    return [known.ranks[each] for each in letters] if known.ranks.keys() >= {*letters} else []


def _suit(word: str, start: str, known: _Words) -> str:
    suit, *others = known.suits[start]
    if others:
        raise SetupError("position.which_suit", value=quoted(word), one=suit, other=others[0])
    return suit
