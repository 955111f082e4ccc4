"""What a card, a rank, a suit or a trick may have been meant as, in English, French or Hungarian.

Nothing is ever read this way: `C` alone is clubs, cœur and carreau. It only makes suggestions.
"""

from __future__ import annotations

import difflib
import re
import unicodedata
from collections.abc import Collection, Iterable
from typing import Any

from barbu.errors import quoted
from barbu.locales import message
from barbu.rules.cards import CARDS, RANKS, SUITS
from barbu.rules.fields import Field
from barbu.rules.points import MOST_OF_A_SUIT, NAMED_KEYS, key_in_words, key_kind

PATTERNS = frozenset((*CARDS, *RANKS, *SUITS))


def _by_spelling(spellings: dict[str, str]) -> dict[str, list[str]]:
    meanings: dict[str, list[str]] = {}
    for meaning, words in spellings.items():
        for word in words.split():
            meanings.setdefault(word, []).append(meaning)
    return meanings


# The words are without accents. Hungarian has a second set of names, from its own deck.
_WORDS = _by_spelling(
    {
        "H": "heart hearts coeur coeurs kor kort korok piros pirosak",
        "D": "diamond diamonds carreau carreaux karo karot karok tok tokok",
        "C": "club clubs trefle trefles treff treffet treffek makk makkok",
        "S": "spade spades pique piques pikk pikket pikkek zold zoldek",
        "2": "two twos deuce deuces deux kettes kettesek",
        "3": "three threes trois harmas harmasok",
        "4": "four fours quatre negyes negyesek",
        "5": "five fives cinq otos otosok",
        "6": "six sixes hatos hatosok",
        "7": "seven sevens sept hetes hetesek",
        "8": "eight eights huit nyolcas nyolcasok",
        "9": "nine nines neuf kilences kilencesek",
        "T": "ten tens dix tizes tizesek",
        "J": "jack jacks knave knaves valet valets bubi bubit bubik jumbo also alsok",
        "Q": "queen queens lady ladies dame dames reine reines dama damat damak felso felsok",
        "K": "king kings roi rois kiraly kiralyt kiralyok",
        "A": "ace aces as asz aszt aszok",
        "KH": "barbu",
        "first_trick": "elso",
        "last_trick": "last der",
        "trick": "trick tricks pli plis levee levees utes utesek",
    }
)
_COLOURS = _by_spelling({"HD": "red rouge rouges", "SC": "black noir noire noirs noires fekete"})
# A letter's likelier meaning comes first, and Barbu is about hearts.
_LETTERS = _by_spelling(
    {"H": "h ♥ c co k ko", "D": "d ♦ c ca k ka", "C": "c ♣ t tr", "S": "s ♠ p pi"}
    | {rank: rank for rank in "23456789"}
    | {"T": "t 10", "J": "j v b", "Q": "q d", "K": "k r", "A": "a 1", "trick": "p"}
)
_WHICH_TRICK = {
    r"ravage|\b(most|plus|legtobb)\b.*(suit|couleur|szin)": [MOST_OF_A_SUIT],
    r"\b(seventh|septieme|hetedik)\b": ["trick_7"],
    r"avant|elotti|second last|next to|penultimate": ["second_last_trick"],
    r"(deux|2) dern|last (two|2)|utolso (ket|2)": ["second_last_trick", "last_trick"],
    r"\b(last|der|dernier|derniere|utolso)\b": ["last_trick"],
    r"\b(first|premier|premiere|elso)\b": ["first_trick"],
}
_FILLER = re.compile(r"of|the|each|every|per|de|du|les?|la|l|chaque|par|az|minden")
_SAME = str.maketrans({"œ": "oe", "♤": "♠", "♡": "♥", "❤": "♥", "♢": "♦", "♧": "♣"})
_LONGEST = 80
_LONGEST_CARD = len("10_h")


def words_of(text: str) -> list[str]:
    """Splits text into words, numbers and suit symbols, in small letters without accents."""
    letters = unicodedata.normalize("NFKD", text[:_LONGEST].casefold().translate(_SAME))
    bare = "".join(char for char in letters if not unicodedata.combining(char))
    return re.findall(r"[a-z]+|[0-9]+|[♠♥♦♣]", bare)


def mentioned(text: str) -> set[str]:
    """The ranks and suits that a contract's name speaks of."""
    words = words_of(text.casefold().replace("kör", ""))  # a round, where kőr is hearts
    keys = [key for word in words for key in (*_WORDS.get(word, ()), *_COLOURS.get(word, ()))]
    return set("".join(key for key in keys if key in PATTERNS))


def readings(text: str) -> list[str]:
    """The keys of `points` that the text could stand for, the likeliest first."""
    words = [word for word in words_of(text) if not _FILLER.fullmatch(word)]
    if tricks := _tricks(words):
        return tricks
    if len(words) == 2:
        return _cards([(words[0], words[1])]) or _cards([(_mended(words[0]), _mended(words[1]))])
    if len(words) != 1:
        return []
    word = words[0]
    halves = [(word[:at], word[at:]) for at in range(1, len(word))]
    return _meanings(word) or _cards(halves) or _meanings(_mended(word))


def _meanings(word: str) -> list[str]:
    return [*_WORDS.get(word, ()), *_LETTERS.get(word, ())]


def _mended(word: str) -> str:
    close = difflib.get_close_matches(word, _WORDS, n=1, cutoff=0.8) if len(word) > 3 else []
    return close[0] if close else word


def _cards(pairs: list[tuple[str, str]]) -> list[str]:
    found = [
        rank + suit
        for first, second in (*pairs, *(pair[::-1] for pair in pairs))
        for rank in _meanings(first)
        for suit in _meanings(second)
        if rank in RANKS and suit in SUITS
    ]
    return list(dict.fromkeys(found))


def _tricks(words: list[str]) -> list[str]:
    if len(key := "_".join(words)) <= _LONGEST_CARD:
        return []
    if slips := difflib.get_close_matches(key, NAMED_KEYS[1:], n=1, cutoff=0.9):
        return list(slips)
    for pattern, keys in _WHICH_TRICK.items():
        if re.search(pattern, " ".join(words)):
            return keys
    numbers = [int(word) for word in words if word.isdigit() and len(word) < 3]
    is_trick = any(_WORDS.get(word) == ["trick"] for word in words)
    return [f"trick_{number}" for number in numbers[:1] if is_trick]


def offers(keys: Iterable[str]) -> list[dict[str, Any]]:
    """Pairs each key with its meaning, so that nobody takes `KC` for the king of hearts."""
    return [message("rules.reading", key=key, meaning=named(key)).to_data() for key in keys]


def named(key: str) -> dict[str, Any]:
    """Names a key of `points` as a message's parameter, with a rank or a suit in the plural."""
    kind = key_kind(key)
    if kind in ("rank", "suit"):
        return message(f"rules.named.{kind}", key=key).to_data()
    return key_in_words("price", key).to_data()


def refuse_other_spelling(
    field: Field, value: object, among: Collection[str] | None = None
) -> None:
    """Refuses something unknown with what to write instead, if it is known in another spelling."""
    text = quoted(value)
    keys = [key for key in readings(text) if among is None or key in among]
    if not PATTERNS.isdisjoint(keys):
        raise field.fault("rules.english_letters", value=text, guess=keys[0], readings=offers(keys))
    if len(keys) == 1:
        raise field.fault("field.unknown_key.near", value=text, guess=keys[0])
    if keys:
        raise field.fault("rules.several_keys", value=text, keys=offers(keys))
