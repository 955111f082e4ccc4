"""A scene as text. Cards are in the notation, which any console can print and `play` takes."""

from __future__ import annotations

import unicodedata
from collections.abc import Collection, Sequence
from itertools import groupby

from barbu.engine.display.scene import Board, Place, Scene, Seat, Trick
from barbu.locales import Translator

_say = Translator()


def draw(scene: Scene) -> str:
    facts = f" ({'; '.join(scene.facts)})" if scene.facts else ""
    moves = f" Legal moves: {' '.join(scene.legal_moves)}" if scene.legal_moves else ""
    lines = [scene.title + facts, *_seats(scene.seats)]
    if scene.trick:
        lines.append(_trick(scene.trick))
    if scene.rows:
        lines += [f"{_say('table.mat')}:", *map(_row, scene.rows)]
    if scene.seats:
        lines.append(scene.status + moves)
    if scene.board:
        lines += _board(scene.board)
    if not scene.seats:
        lines.append(scene.status)
    return "\n".join(lines)


def _seats(seats: Sequence[Seat]) -> list[str]:
    rows = [
        [
            f"{'>' if seat.has_turn else ' '} {seat.name}",
            str(seat.points),
            _hand(seat),
            ", ".join(seat.notes),
        ]
        for seat in seats
    ]
    return _columns(rows, set_right=[1])


def _hand(seat: Seat) -> str:
    if not seat.hand:
        return _say("table.cards_left", count=seat.card_count)
    return "  ".join(" ".join(suit) for _, suit in groupby(seat.hand, lambda card: card.suit))


def _trick(trick: Trick) -> str:
    return f"{trick.title}: " + ", ".join(f"{each.card} ({each.name})" for each in trick.cards)


def _row(row: Sequence[Place]) -> str:
    marks = {"fits": "__", "empty": "..", "removed": "  "}
    return "  " + " ".join(marks.get(place.state, place.card) for place in row).rstrip()


def _board(board: Board) -> list[str]:
    rows = [
        ["#", _say("board.contract"), _say("board.declarer"), *board.names],
        *(
            [str(number), result.contract, result.declarer, *map(str, result.scores)]
            for number, result in enumerate(board.results, 1)
        ),
        ["", _say("board.total"), "", *map(str, board.totals)],
    ]
    if not board.results:
        rows = [["", *board.names], [_say("board.total"), *map(str, board.totals)]]
    numbers = range(len(rows[0]) - len(board.names), len(rows[0]))
    lines = [f"  {line}" for line in _columns(rows, numbers)]
    return [f"{_say('board.title')}. {board.caption}", *lines]


def _columns(rows: Sequence[Sequence[str]], set_right: Collection[int]) -> list[str]:
    widths = [max(map(_width, column)) for column in zip(*rows, strict=True)]

    def padded(column: int, cell: str) -> str:
        gap = " " * (widths[column] - _width(cell))
        return gap + cell if column in set_right else cell + gap

    return ["  ".join(padded(*cell) for cell in enumerate(row)).rstrip() for row in rows]


def _width(text: str) -> int:
    """The text's width in a terminal's cells, of which an emoji takes two and an accent none."""
    shown = [char for char in text if unicodedata.category(char) not in ("Mn", "Cf")]
    return sum(2 if unicodedata.east_asian_width(char) in "WF" else 1 for char in shown)
