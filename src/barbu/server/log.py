"""A table's log: the events that are stored, and the game that they add up to.

Event 0 is `start`, with the cut and the first hands. Each later one is a `move`; a move that ends
a deal carries the next deal's hands. Nothing stored says anything of deals beyond that.
"""

from __future__ import annotations

from collections.abc import Iterator
from typing import NamedTuple

from barbu.engine.deal import Deal, read_hands
from barbu.engine.game import Game, open_game, redeal
from barbu.engine.shuffle import cut_for_deal, deal_hands, shuffle_key
from barbu.rules.loading import read_untrusted
from barbu.rules.setup import Setup, set_up
from barbu.server.store import Data, Event, StoredTable


class Step(NamedTuple):
    """The game after one event."""

    seq: int
    game: Game
    seat: int | None = None
    move: str | None = None
    ended: Deal | None = None  # the deal that this move finished


def start_event(setup: Setup) -> Event:
    key = shuffle_key(None)
    dealer, cut = cut_for_deal(setup, key)
    data = {
        # Suits play no part in a cut, and whole cards could be mistaken for the deal's.
        "cut": [[{"seat": seat, "rank": card.rank} for seat, card in drawn] for drawn in cut],
        "declarer": (dealer + 1) % setup.player_count,
        "hands": deal_hands(setup, key, 0),
    }
    return Event(0, "start", data)


def advance(before: Step, move: str) -> Step:
    """Raises `IllegalMove`."""
    game = before.game.play(move)
    has_ended = len(game.finished_deals) > len(before.game.finished_deals)
    ended = game.finished_deals[-1] if has_ended else None
    seat, played = (ended or game.deal).history[-1]
    return Step(before.seq + 1, game, seat, played, ended)


def move_event(step: Step) -> Event:
    data: Data = {"seat": step.seat, "move": step.move}
    if step.ended and not step.game.is_over:
        data["hands"] = step.game.deal.dealt
    return Event(step.seq, "move", data)


def replay(table: StoredTable) -> Iterator[Step]:
    setup = set_up(read_untrusted(table.rules).rules, len(table.seats))
    start, *moves = table.events
    names = tuple(seat.name for seat in table.seats)
    hands = read_hands(setup, start.data["hands"])
    step = Step(0, open_game(setup, names, start.data["declarer"], hands))
    yield step
    for event in moves:
        step = advance(step, event.data["move"])
        if "hands" in event.data:
            step = step._replace(game=redeal(step.game, read_hands(setup, event.data["hands"])))
        yield step


def summary_of(game: Game) -> Data:
    return {
        "rules": game.rules.id,
        "rules_name": dict(game.rules.name.versions),
        "players": game.players,
        "deals_done": len(game.finished_deals),
        "deal_count": game.rules.deal_count(len(game.players)),
        "totals": game.totals,
        "winners": game.winners,
    }
