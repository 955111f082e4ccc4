"""The network for the move at hand, which reads the rivals' hands from how they have played.

It sees a grid with a cell for each line and each rival. A line is a suit, or one side of a layout's
row. Each cell is read alone, and then again beside its line's other cells and its rival's. A move
is rated from its own features, the reading of its lines and that of the whole table.
"""

from __future__ import annotations

from typing import Any

import numpy as np

from barbu.kernel.bits import lowest, suit_of
from barbu.kernel.jit import IN_BROWSER, inner
from barbu.kernel.policy.choosing import deep_rating
from barbu.kernel.policy.layout_clues import cards_of_side, layer, layer_on_side, side
from barbu.kernel.policy.layout_features import layout_context, layout_move
from barbu.kernel.policy.network import CELL, CONTEXT, LINE, MOVE, READING, RIVAL
from barbu.kernel.policy.trail import note_the_start
from barbu.kernel.policy.trick_clues import suit, taker, taker_in_suit
from barbu.kernel.policy.trick_details import trick_details
from barbu.kernel.policy.trick_features import trick_card, trick_context
from barbu.kernel.structs import LANE_BITS, MOST_SEATS, SLOTS, Array, Struct
from barbu.rules.cards import SUITS

if not IN_BROWSER:  # it needs Numba
    from barbu.kernel.policy.vectors import add, add_product, load, relu, store, times

MOST_LINES, MOST_RIVALS = 2 * len(SUITS), MOST_SEATS - 1


def _part(features: int) -> list[tuple[str, str, int]]:
    return [("features", "f4", features), *((name, "f4", READING) for name in ("first", "second"))]


# What the reader sees at one turn, with room for its sums. It begins as zeros.
SIGHT = np.dtype(
    [
        ("line_cards", "i8", MOST_LINES),
        ("context", "f4", CONTEXT),
        ("moves", [("features", "f4", MOVE)], SLOTS),
        ("lines", _part(LINE), MOST_LINES),
        ("rivals", _part(RIVAL), MOST_RIVALS),
        ("cells", _part(CELL), MOST_LINES * MOST_RIVALS),
        ("zeros", "f4", READING),
    ],
    align=True,
)


@inner
def line_count(rules: Struct) -> int:
    return MOST_LINES if rules.is_layout else MOST_LINES // 2


@inner
def look(rules: Struct, state: Struct, trail: Struct, moves: int, sight: Struct) -> None:
    """Fills in the features. Of the other hands, it uses only their sizes."""
    if rules.is_layout:
        _look_at_layout(rules, state, trail, moves, sight)
    else:
        _look_at_tricks(rules, state, trail, moves, sight)


@inner
def _look_at_layout(rules: Struct, state: Struct, trail: Struct, moves: int, sight: Struct) -> None:
    note_the_start(state, trail)
    context, rivals = layout_context(rules, state), rules.players - 1
    store(sight.context, context)
    while moves:
        move, moves = lowest(moves), moves & (moves - 1)
        store(sight.moves[move].features, layout_move(rules, state, context, move))
    for rival in range(rivals):
        store(sight.rivals[rival].features, layer(rules, state, trail, rival + 1))
    for line in range(line_count(rules)):
        sight.line_cards[line] = cards_of_side(rules, state, trail, line)
        store(sight.lines[line].features, side(rules, state, trail, line))
        for rival in range(rivals):
            clues = layer_on_side(rules, state, trail, line, rival + 1)
            store(sight.cells[line * rivals + rival].features, clues)


@inner
def _look_at_tricks(rules: Struct, state: Struct, trail: Struct, cards: int, sight: Struct) -> None:
    (context, unit), rivals = trick_context(rules, state), rules.players - 1
    store(sight.context, context)
    while cards:
        card, cards = lowest(cards), cards & (cards - 1)
        plain = trick_card(rules, state, context, unit, card)
        details = trick_details(rules, state, trail.unlikely, context, unit, card, plain)
        store(sight.moves[card].features, plain[:] + details[:])
    for rival in range(rivals):
        store(sight.rivals[rival].features, taker(rules, state, trail, unit, rival + 1))
    for line in range(line_count(rules)):
        sight.line_cards[line] = suit_of(line * LANE_BITS) & state.unplayed
        store(sight.lines[line].features, suit(rules, state, unit, line))
        for rival in range(rivals):
            clues = taker_in_suit(rules, state, trail, unit, line, rival + 1)
            store(sight.cells[line * rivals + rival].features, clues)


@inner
def read(reader: Struct, rules: Struct, sight: Struct, moves: int, ratings: Array) -> None:
    """Fills in `ratings` at the slot of each move. tools/training/model.py has the same sums."""
    lines, rivals = line_count(rules), rules.players - 1
    _read_cells_alone(reader, sight, lines, rivals)
    table = _read_cells_together(reader, sight, lines, rivals)
    context = add_product(load(reader.first_bias), load(sight.context), reader.context_weights)
    context = add_product(context, table, reader.table_weights)
    while moves:
        move, moves = lowest(moves), moves & (moves - 1)
        reading = load(sight.zeros)
        for line in range(lines):
            if sight.line_cards[line] >> move & 1:
                reading = add(reading, load(sight.lines[line].second))
        primed = add_product(context, reading, reader.own_line_weights)
        ratings[move] = deep_rating(reader, primed, load(sight.moves[move].features))


@inner
def _read_cells_alone(reader: Struct, sight: Struct, lines: int, rivals: int) -> None:
    """Leaves each cell's reading in its `first`, and their means in the lines' and the rivals'."""
    zeros = load(sight.zeros)
    for rival in range(rivals):
        own = sight.rivals[rival]
        store(own.second, add_product(zeros, load(own.features), reader.rival_weights))
        store(own.first, zeros)
    for line in range(lines):
        features, total = load(sight.lines[line].features), zeros
        primed = add_product(load(reader.cell_bias), features, reader.line_weights)
        for rival in range(rivals):
            cell, own = sight.cells[line * rivals + rival], sight.rivals[rival]
            start = add(primed, load(own.second))
            reading = relu(add_product(start, load(cell.features), reader.cell_weights))
            store(cell.first, reading)
            store(own.first, add(load(own.first), times(reading, 1 / lines)))
            total = add(total, reading)
        store(sight.lines[line].first, times(total, 1 / rivals))


@inner
def _read_cells_together(reader: Struct, sight: Struct, lines: int, rivals: int) -> Any:
    """Leaves each line's reading in its `second`, and gives their mean."""
    table = zeros = load(sight.zeros)
    for rival in range(rivals):
        own = sight.rivals[rival]
        store(own.second, add_product(zeros, load(own.first), reader.same_rival_weights))
    for line in range(lines):
        first, total = load(sight.lines[line].first), zeros
        primed = add_product(load(reader.reading_bias), first, reader.same_line_weights)
        for rival in range(rivals):
            start = add(primed, load(sight.rivals[rival].second))
            alone = load(sight.cells[line * rivals + rival].first)
            total = add(total, relu(add_product(start, alone, reader.same_cell_weights)))
        store(sight.lines[line].second, times(total, 1 / rivals))
        table = add(table, load(sight.lines[line].second))
    return times(table, 1 / lines)
