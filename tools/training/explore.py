"""Plays deals, and at the learner's turns tries several moves on the true cards."""

from __future__ import annotations

import random
from typing import NamedTuple

import numpy as np

from barbu.kernel.bits import any_of, count, highest, lowest, scramble
from barbu.kernel.jit import entry, inner
from barbu.kernel.policy.choosing import SCRATCH, candidates, choose
from barbu.kernel.policy.network import CELL, CONTEXT, LINE, MOVE, RIVAL
from barbu.kernel.policy.reader import MOST_LINES, SIGHT, line_count, look, read
from barbu.kernel.policy.styles import AT_ITS_BEST
from barbu.kernel.policy.trail import TRAIL, note
from barbu.kernel.policy.vectors import load, store
from barbu.kernel.rollouts import DRAWS_PER_DEAL, deal_into
from barbu.kernel.simulator import play
from barbu.kernel.structs import OVER, Array, Struct
from training.curriculum import Task

DEALS_PER_TASK = 6
MOVES_TRIED = 4
FACTS = 5  # of the cards that a rival really holds in a line


class Batch(NamedTuple):
    """Turns at tables of one size. All that is not filled in is 0."""

    contexts: Array  # [turn, feature]
    lines: Array  # [line, turn, feature]
    rivals: Array  # [rival, turn, feature]
    cells: Array  # [line, rival, turn, feature]
    facts: Array  # [line, rival, turn, fact]
    moves: Array  # [move, turn, feature]
    lines_of_moves: Array  # [turn, move, line]
    were_tried: Array  # [move, turn]
    outcomes: Array  # [move, turn], in spreads


def empty_batch(turns: int, players: int, *, layout: bool) -> Batch:
    lines, rivals = MOST_LINES if layout else MOST_LINES // 2, players - 1
    shapes = [(turns, CONTEXT), (lines, turns, LINE), (rivals, turns, RIVAL)]
    shapes += [(lines, rivals, turns, CELL), (lines, rivals, turns, FACTS)]
    shapes += [(MOVES_TRIED, turns, MOVE), (turns, MOVES_TRIED, lines), *[(MOVES_TRIED, turns)] * 2]
    return Batch(*(np.zeros(shape, np.float32) for shape in shapes))


def explore(
    policy: Array,
    task: Task,
    styles: Array,
    seated: Array,
    rng: random.Random,
    batch: Batch,
    row: int,
) -> int:
    """Fills the batch from that row on, and gives the next free one."""
    hands, starts = task.deal(DEALS_PER_TASK, rng)
    deals = task.rules, starts, hands, seated, task.reward, rng.getrandbits(60)
    trails, sights = np.zeros(len(hands), TRAIL), np.zeros(1, SIGHT)
    return _explore(
        policy, styles, *deals, starts[:2].copy(), trails, sights, np.zeros(1, SCRATCH), batch, row
    )


@entry
def _explore(
    policy: Array,
    styles: Array,
    rules: Array,
    starts: Array,
    hands: Array,
    seated: Array,
    reward: float,
    seed: int,
    states: Array,
    trails: Array,
    sights: Array,
    scratches: Array,
    batch: Batch,
    row: int,
) -> int:
    network, contract, sight, scratch, draw = policy[0], rules[0], sights[0], scratches[0], seed
    for deal in range(len(hands)):
        states[0] = starts[deal]
        state, branch, trail = states[0], states[1], trails[deal]
        deal_into(state, hands[deal])
        while state.turn != OVER and row < len(batch.contexts):
            draw += 2 * DRAWS_PER_DEAL
            moves, seat = candidates(contract, state), state.turn
            if seated[seat] == AT_ITS_BEST and moves & (moves - 1):
                look(contract, state, trail, moves, sight)
                read(
                    network.readers[contract.is_layout], contract, sight, moves, scratch.by_network
                )
                chosen = _best(moves, scratch.by_network)
                moves = _worth_trying(moves, scratch.by_network, draw - 1)
                _copy_sight(contract, state, sight, moves, batch, row)
                for place in range(count(moves)):
                    states[1] = states[0]
                    play(contract, branch, lowest(moves))
                    moves, luck = moves & (moves - 1), draw + DRAWS_PER_DEAL
                    while branch.turn != OVER:
                        style = styles[seated[branch.turn]]
                        play(
                            contract,
                            branch,
                            choose(network, contract, branch, style, luck, scratch),
                        )
                    gain = branch.points[seat] - branch.points.sum() / contract.players
                    batch.outcomes[place, row], batch.were_tried[place, row] = reward * gain, 1
                row += 1
            else:
                chosen = choose(network, contract, state, styles[seated[seat]], draw, scratch)
            note(contract, state, chosen, trail)
            play(contract, state, chosen)
    return row


@inner
def _best(moves: int, ratings: Array) -> int:
    best = lowest(moves)
    while moves:
        move, moves = lowest(moves), moves & (moves - 1)
        best = move if ratings[move] > ratings[best] else best
    return int(best)


@inner
def _worth_trying(moves: int, ratings: Array, draw: int) -> int:
    """All the moves, if there is room. Otherwise the best, and one by lot."""
    if count(moves) <= MOVES_TRIED:
        return moves
    kept = 0
    for _ in range(MOVES_TRIED - 1):
        kept |= 1 << _best(moves & ~kept, ratings)
    return kept | 1 << any_of(moves & ~kept, scramble(draw))


@inner
def _copy_sight(
    rules: Struct, state: Struct, sight: Struct, moves: int, batch: Batch, row: int
) -> None:
    for place in range(count(moves)):
        move, moves = lowest(moves), moves & (moves - 1)
        store(batch.moves[place, row], load(sight.moves[move].features))
        for line in range(line_count(rules)):
            batch.lines_of_moves[row, place, line] = sight.line_cards[line] >> move & 1
    rivals = rules.players - 1
    store(batch.contexts[row], load(sight.context))
    for rival in range(rivals):
        store(batch.rivals[rival, row], load(sight.rivals[rival].features))
    for line in range(line_count(rules)):
        store(batch.lines[line, row], load(sight.lines[line].features))
        hidden = sight.line_cards[line] & ~state.hands[state.turn]
        for rival in range(rivals):
            store(batch.cells[line, rival, row], load(sight.cells[line * rivals + rival].features))
            held = hidden & state.hands[(state.turn + rival + 1) % rules.players]
            under = count(hidden & (held & -held) - 1) * (held != 0)
            over = count(hidden & -2 << highest(held | 1)) * (held != 0)
            if rules.is_layout and line & 1:
                under, over = over, under
            has_inner, has_outer = (held != 0) & (under == 0), (held != 0) & (over == 0)
            reach = (held != 0) * (count(hidden) - (over if rules.is_layout else under))
            facts = held != 0, count(held) / 2, has_inner, has_outer, reach / 4
            store(batch.facts[line, rival, row], facts)
