"""What a player types, in their own language's letters."""

from __future__ import annotations

import re
import unicodedata
from collections.abc import Sequence
from itertools import islice, product

from barbu.coach.words import move_in_words
from barbu.engine.moves import PASS, double_move, doubled_seats, read_move, simplest_moves, value_of
from barbu.engine.partial.typed import plainly
from barbu.engine.view import View
from barbu.errors import IllegalMove, quoted
from barbu.locales import Translator, message
from barbu.rules.cards import CARDS, RANKS, SUITS, canonical, read_card

COMMANDS = ("hint", "undo", "claim", "rules", "scores", "help", "quit")

_LONGEST = 300  # more than any name; normalising and splitting take time by the square


def folded(text: str) -> str:
    """The text without case, accents, spaces or quotes."""
    letters = plainly(text.strip()[:_LONGEST])
    return "".join(char for char in letters if unicodedata.category(char)[0] in "LNS")


def read_command(text: str, say: Translator) -> str | None:
    if text.strip() == "?":
        return "help"
    words = {name: (name, folded(say(f"terminal.commands.{name}"))) for name in COMMANDS}
    return next((name for name, spellings in words.items() if folded(text) in spellings), None)


def is_yes(text: str, say: Translator) -> bool:
    """Whether the text is the word for yes, or its start: "inkább nem" is not "igen"."""
    return bool(typed := folded(text)) and folded(say("terminal.yes")).startswith(typed)


def read_typed(text: str, view: View, names: Sequence[str], say: Translator) -> str:
    """The move, or the one of `COMMANDS`, that a player means at their turn.

    Raises `IllegalMove` if the text means nothing, or if it could mean more than one thing.
    """
    text, offered = text.strip(), numbered(view)
    if not text:
        if len(offered) > 1:
            raise IllegalMove("terminal.nothing_typed")
        return offered[0]
    meanings, partly = _meanings(text, view, names, say)
    if len(meanings) == 1 and set(partly) <= set(meanings):
        return meanings[0]
    if possible := list(dict.fromkeys([*meanings, *partly])):
        ways = [_way_to_type(each, view, names, say) for each in possible]
        code = "terminal.ambiguous" if meanings else "terminal.half_a_card"
        raise IllegalMove(code, value=quoted(text), ways=ways)
    if view.phase.name == "rank" and ":" not in text:
        ranks = [say.form("letter", value_of(move)) for move in offered]
        raise IllegalMove("terminal.not_a_rank", value=quoted(text), ranks=ranks)
    for number in _numbers(text):
        if not 1 <= number <= len(offered):
            raise IllegalMove("terminal.no_such_number", value=number, most=len(offered))
    try:
        return read_move(text)
    except IllegalMove:
        raise IllegalMove("terminal.unreadable", value=quoted(text)) from None


def read_player(text: str, names: Sequence[str], say: Translator) -> int:
    """The seat that is meant by a name, or by its number in a list that counts from 1."""
    numbers = _numbers(text)
    seats = [number - 1 for number in numbers if 1 <= number <= len(names)]
    if not _is_marked_number(text):
        seats = list(dict.fromkeys([*seats, *_seats_called(text, names)]))
    if len(seats) == 1:
        return seats[0]
    if seats:
        ways = [_way(f"{seat + 1})", names[seat]) for seat in seats]
        raise IllegalMove("terminal.ambiguous", value=quoted(text), ways=ways)
    if numbers:
        raise IllegalMove("terminal.no_such_number", value=numbers[0], most=len(names))
    raise IllegalMove("terminal.no_such_player", value=quoted(text))


def _meanings(
    text: str, view: View, names: Sequence[str], say: Translator
) -> tuple[list[str], list[str]]:
    """All that the text could mean, and the cards on offer of which it is the rank or the suit."""
    typed, phase = folded(text), view.phase.name
    command = read_command(text, say)
    found = [command] if command else _by_numbers(_numbers(text), view)
    if not typed or (command and text.startswith("/")):
        return found, []
    if _is_marked_number(text) and phase != "rank":
        return found, []
    if typed in (PASS, folded(say("table.pass"))):
        found.append(PASS)
    partly: list[str] = []
    if phase == "rank":
        found += [f"rank:{rank}" for rank in _ranks(typed, say)]
    elif phase == "trumps":
        found += [f"trumps:{suit}" for suit in _suits(typed, say)]
    elif phase == "contract":
        found += _contracts(typed, view, say)
    elif phase == "doubling":
        found += _doubles(text, view, names)
    else:
        found += _cards(text, view, say)
        ranks, suits = _ranks(typed, say), _suits(typed, say)
        cards = [CARDS[move] for move in view.legal_moves if move in CARDS]
        partly = [card for card in cards if card.rank in ranks or card.suit in suits]
    return list(dict.fromkeys(found)), partly


def _numbers(text: str) -> list[int]:
    is_numbers = re.fullmatch(r"[0-9]{1,9}[.)]?([ ,]+[0-9]{1,9}[.)]?){0,20}", text)
    return [int(number) for number in re.findall(r"[0-9]+", text)] if is_numbers else []


def _is_marked_number(text: str) -> bool:
    """Whether it is a number with its bracket, as in `7)`, which can only mean an option."""
    return text.endswith(")") and bool(_numbers(text))


def _by_numbers(numbers: Sequence[int], view: View) -> list[str]:
    # Ranks are listed without numbers. 1 is the only small number that nobody takes for a rank.
    offered = numbered(view)[: 1 if view.phase.name == "rank" else None]
    if not all(1 <= number <= len(offered) for number in numbers):
        return []
    moves = [offered[number - 1] for number in numbers]
    if len(moves) < 2:
        return moves
    if view.phase.name != "doubling":
        return []
    seats = {seat for move in moves for seat in doubled_seats(move)}
    return [PASS] * (PASS in moves) + [double_move(seats)] * bool(seats)


def _contracts(typed: str, view: View, say: Translator) -> list[str]:
    spelt = {
        f"contract:{name}": (folded(name), folded(view.rules.contract(name).title(say.language)))
        for name in view.rules.play
    }
    if typed.isdigit():  # it is far likelier an option's number than a piece of "Last 2 tricks"
        return [move for move in view.legal_moves if typed in spelt[move]]
    exact = [move for move, spellings in spelt.items() if typed in spellings]
    return exact or [move for move in view.legal_moves if any(typed in s for s in spelt[move])]


def _doubles(text: str, view: View, names: Sequence[str]) -> list[str]:
    """The doubles that the text could mean, as one name (spaces and all) or as a list of names."""
    found: list[str] = []
    for words in ([text], text.split(","), re.findall(r"\w+", text)):
        called = [_seats_called(word, names) for word in words[: len(names) + 1]]
        for seats in islice(product(*called), len(names)) if called else ():
            if view.seat not in seats and len(set(seats)) == len(seats):
                found.append(double_move(set(seats)))
    return found


def _seats_called(text: str, names: Sequence[str]) -> list[int]:
    """The seats whose name this is, or else those whose name starts with it."""
    typed, spelt = folded(text), list(map(folded, names))
    exact = [seat for seat, name in enumerate(spelt) if name == typed]
    if not typed or typed.isdigit():
        return exact if typed else []
    return exact or [seat for seat, name in enumerate(spelt) if name.startswith(typed)]


def _cards(text: str, view: View, say: Translator) -> list[str]:
    """The cards in hand that the text names, in the player's letters or the notation's.

    If it names none of them, the result is at most one card that is not in hand.
    """
    typed = folded(text)
    named: list[str] = [card for card in CARDS if folded(say.form("card_name", card)) == typed]
    splits = [(typed[:at], typed[at:]) for at in range(1, len(typed))]
    named += [
        rank + suit
        for first, second in (*splits, *(pair[::-1] for pair in splits))
        for rank in _ranks(first, say)
        for suit in _suits(second, say)
    ]
    in_notation = CARDS.get(canonical(text)) if named else read_card(text)
    # It is never played in place of a card that the same letters name in the player's language.
    is_rival = not named or any(card in view.hand for card in named)
    named += [in_notation] if in_notation and is_rival else []
    return [card for card in named if card in view.hand] or named[:1]


def _way_to_type(meant: str, view: View, names: Sequence[str], say: Translator) -> object:
    """A message that gives a spelling which means only this."""
    if meant in COMMANDS:
        return _way("/" + say(f"terminal.commands.{meant}"), say("terminal.the_command"))
    if meant in CARDS:
        rank, suit = say.form("letter", meant[0]).lower(), folded(say.form("suit", meant[1]))
        starts = (suit[:length] for length in range(1, len(suit) + 1))
        spellings = [rank + start for start in starts if _suits(start, say) == [meant[1]]]
        clear = (
            each
            for each in spellings
            if {card for cards in _meanings(each, view, names, say) for card in cards} == {meant}
        )
        shown = say.form("card", meant)
        return _way(next(clear, shown), shown)
    offered = numbered(view)
    typed = f"{offered.index(meant) + 1})" if meant in offered else meant
    return _way(typed, say.say(move_in_words(view, meant, names)))


def _way(typed: str, meaning: str) -> object:
    return message("terminal.way", typed=typed, meaning=meaning).to_data()


def _ranks(typed: str, say: Translator) -> list[str]:
    forms = ("letter", "rank")
    return [rank for rank in RANKS if typed in (folded(say.form(form, rank)) for form in forms)]


def _suits(typed: str, say: Translator) -> list[str]:
    return [
        suit
        for suit in SUITS
        if typed == say.form("symbol", suit) or folded(say.form("suit", suit)).startswith(typed)
    ]


def numbered(view: View) -> list[str]:
    """The moves that are offered, in their order."""
    if view.phase.name == "rank":
        return sorted(view.legal_moves, key=lambda move: RANKS.index(value_of(move)))
    return list(simplest_moves(view.legal_moves))
