"""Moves that leave no choice, and when one may be made without asking.

A move that comes at once tells the table that there was no other. So it is made unasked only where
everybody would see that anyway, or where only bots are there to notice.
"""

from __future__ import annotations

from typing import Literal

from barbu.engine.game import Game
from barbu.engine.moves import PASS
from barbu.engine.phases import is_after_ace
from barbu.features.tables.model.room import Room

Forced = Literal["pass", "card", "last_card"]


def must_pass(game: Game) -> bool:
    """Stopping after an ace is never forced: doing it at once would show that nothing fits."""
    return game.legal_moves == (PASS,) and not is_after_ace(game.deal.phase)


def forced_move(room: Room, game: Game, reader: int | None) -> Forced | None:
    """Names the kind of move that this reader's screen may make by itself, if there is one."""
    if game.turn is None or len(game.legal_moves) != 1:
        return None
    if must_pass(game):
        return "pass" if reader == game.turn else None
    hand = game.view(game.turn).hand
    if room.is_passed_round and not room.seats[game.turn].bot:
        return "last_card" if game.deal.phase.name == "tricks" and len(hand) == 1 else None
    return "card" if reader == game.turn and room.is_solo and game.legal_moves[0] in hand else None


def is_made_by_table(room: Room, game: Game, turn: int) -> bool:
    """Says whether the table makes the only move itself, since its player may not be looking."""
    if must_pass(game):
        return room.is_slow or room.is_passed_round
    if not room.is_slow or len(game.legal_moves) > 1:
        return False
    is_public = game.deal.phase.name in ("contract", "doubling")
    return is_public or game.view(turn).hand == game.legal_moves
