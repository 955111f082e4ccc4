"""A scene as HTML. It runs no script, loads nothing, and still reads if its style is stripped."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from functools import cache
from html import escape
from pathlib import Path

from barbu.engine.display.scene import Board, Place, Scene, Seat, Trick
from barbu.locales import Translator, plain, signed
from barbu.rules.cards import CARDS, Card

_say = Translator()
# Notebooks typeset what stands between two $ as mathematics, unless they find these.
_NO_MATHS = "tex2jax_ignore mathjax_ignore"


class _Html(str):
    """Markup. Any other string is escaped on its way into a tag."""


def draw(scene: Scene) -> str:
    heading = _tag("div", "heading", _tag("b", "", scene.title), *map(_fact, scene.facts))
    status = _tag("div", "status", _tag("span", "", scene.status), *_calls(scene.legal_moves))
    seats = _tag("div", "seats", *(_seat(seat, scene.legal_moves) for seat in scene.seats))
    middle = _trick(scene.trick) if scene.trick else _layout(scene.rows) if scene.rows else ""
    table = _tag("div", "table", seats, middle) if scene.seats else ""
    felt = _tag("div", "felt", heading, table, status)
    board = _board(scene.board) if scene.board else ""
    return f'<div class="barbu {_NO_MATHS}"><style>{_style()}</style>{felt}{board}</div>'


@cache
def _style() -> str:
    return " ".join(Path(__file__).with_name("notebook.css").read_text(encoding="utf-8").split())


def _tag(name: str, kinds: str, *children: str, **attributes: str) -> _Html:
    if kinds:
        attributes["class"] = " ".join(f"barbu-{kind}" for kind in kinds.split())
    opening = [f'{key.replace("_", "-")}="{escape(value)}"' for key, value in attributes.items()]
    inside = " ".join(each if isinstance(each, _Html) else escape(each) for each in children)
    return _Html(f"<{' '.join([name, *opening])}>{inside}</{name}>")


def _fact(fact: str) -> _Html:
    return _tag("span", "aside", fact)


def _calls(legal_moves: Iterable[str]) -> list[_Html]:
    return [_tag("span", "call", move) for move in legal_moves if move not in CARDS]


def _card(card: Card, kinds: str = "") -> _Html:
    return _tag(
        "span",
        f"card {'red' if card.suit in 'HD' else ''} {kinds}",
        _say(f"forms.letter.{card.rank}"),
        # The selector keeps phones from drawing the suit as an emoji.
        _tag("span", "", _say(f"forms.symbol.{card.suit}") + "\ufe0e"),
        role="img",
        aria_label=_say("forms.card_name", rank=card.rank, suit=card.suit),
    )


def _seat(seat: Seat, legal_moves: Sequence[str]) -> _Html:
    if seat.hand is None:
        backs = [_tag("span", "card back")] * seat.card_count
        cards = [*backs, _fact(_say("table.cards_left", count=seat.card_count))]
    else:
        cards = [_card(card, "legal" if card in legal_moves else "") for card in seat.hand]
    notes = _fact(", ".join(seat.notes)) if seat.notes else ""
    return _tag(
        "div",
        "seat turn" if seat.has_turn else "seat",
        _tag("div", "who", _tag("b", "", seat.name), notes),
        _tag("div", "points", signed(seat.points)),
        _tag("div", "hand", *cards),
    )


def _trick(trick: Trick) -> _Html:
    cards = [
        _tag("div", "played", _card(card, "best" if is_best else ""), _fact(name))
        for name, card, is_best in trick.cards
    ]
    return _tag("div", "middle", _fact(trick.title), _tag("div", "trick", *cards))


def _layout(rows: Iterable[Iterable[Place]]) -> _Html:
    def place(each: Place) -> _Html:
        if each.state in ("empty", "removed"):
            return _tag("span", f"card {each.state}")
        return _card(each.card, each.state)

    drawn = [_tag("div", "row", *map(place, row)) for row in rows]
    return _tag("div", "middle", _fact(_say("table.mat")), *drawn)


def _board(board: Board) -> _Html:
    def row(cell: str, words: Sequence[str], figures: Iterable[str], best: Sequence[int]) -> _Html:
        shown = words if board.results else words[1:2]
        return _tag(
            "tr",
            "",
            *(_tag(cell, "words", each) for each in shown),
            *(_tag(cell, "won" if seat in best else "", each) for seat, each in enumerate(figures)),
        )

    headings = ["#", _say("board.contract") if board.results else "", _say("board.declarer")]
    results = [
        row("td", [str(number), contract, declarer], map(plain, scores), ())
        for number, (contract, declarer, scores) in enumerate(board.results, 1)
    ]
    totals = row("th", ["", _say("board.total"), ""], map(plain, board.totals), board.winners)
    table = _tag(
        "table",
        "",
        _tag("caption", "", board.caption),
        _tag("thead", "", row("th", headings, board.names, ())),
        _tag("tbody", "", *results),
        _tag("tfoot", "", totals),
    )
    return _tag("div", "board", table)
