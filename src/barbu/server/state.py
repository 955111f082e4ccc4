"""What a reader is sent (docs/http.md). The deal in play is described from a `View` alone."""

from __future__ import annotations

from barbu.engine.deal import Deal, refusal, tally_of
from barbu.engine.layout import Layout
from barbu.engine.schedule import owed_after, unused_after
from barbu.engine.scoring import Taken, tally
from barbu.engine.tricks import TrickPlay
from barbu.engine.view import View
from barbu.rules.cards import CARDS, Card
from barbu.rules.points import key_kind
from barbu.server.log import Step
from barbu.server.store import Data
from barbu.server.table import Table


def table_state(table: Table, step: Step, seat: int | None) -> Data:
    game = step.game
    return position(table, step, seat) | {
        "id": table.id,
        "rules": game.rules.id,
        "direction": game.rules.direction,
        "winner": game.rules.winner,
        "order": game.rules.order,
        "play": game.rules.play,
        "deal_count": game.rules.deal_count(len(game.players)),
        "players": [{"name": each.name, "bot": each.bot} for each in table.seats],
        "cut": table.cut,
        "deals": [deal_result(deal) for deal in game.finished_deals],
    }


def move_message(table: Table, step: Step, seat: int | None) -> Data:
    message = {"type": "move", "seq": step.seq, "seat": step.seat, "move": step.move}
    if step.ended:
        last = step.ended.view(seat)
        message["ended"] = {
            "hand": last.hand,
            "deal": _deal(last),
            "result": deal_result(step.ended),
        }
    return message | {"state": position(table, step, seat)}


def position(table: Table, step: Step, seat: int | None) -> Data:
    """The part of a table's state that changes with every move."""
    game, view = step.game, step.game.view(seat)
    return {
        "seq": step.seq,
        "seat": seat,
        "turn": view.turn,
        "hand": view.hand,
        "legal_moves": view.legal_moves,
        "refusals": _refusals(view),
        "totals": game.totals,
        "is_over": game.is_over,
        "winners": game.winners,
        "deal": _deal(view),
        "bots": table.bot_status,
    }


def deal_result(deal: Deal) -> Data:
    counted = tally_of(deal)
    return {
        "declarer": deal.declarer,
        "contract": deal.contract,
        "taken": [[_taken(entry) for entry in entries] for entries in counted.taken],
        "out": deal.phase.out if isinstance(deal.phase, Layout) else None,
        "sweeper": counted.sweeper,
        "raw": counted.raw,
        "settlements": [settlement._asdict() for settlement in counted.settlements],
        "scores": counted.scores,
    }


def _refusals(view: View) -> Data:
    """For each card that the reader holds and may not play now, why not."""
    barred = [card for card in view.hand if card not in view.legal_moves]
    errors = {card: refusal(view, card) for card in barred} if view.legal_moves else {}
    return {card: {"code": error.code, "params": error.params} for card, error in errors.items()}


def _deal(view: View) -> Data:
    terms, phase = view.terms, view.phase
    counted = tally(terms, phase)
    cards_left = [terms.setup.hand_size] * view.player_count
    for seat, move in view.history:
        cards_left[seat] -= move in CARDS
    return {
        "index": terms.standing.deal_index,
        "declarer": terms.declarer,
        "contract": view.contract,
        "phase": phase.name,
        "start_rank": terms.start_rank,
        "trumps": terms.trumps,
        "doubles": terms.doubles,
        "owed": [row[terms.declarer] for row in owed_after(terms)],
        "unused": unused_after(terms),
        "hand_size": terms.setup.hand_size,
        "cards_left": cards_left,
        "points": counted.raw,
        "taken": [
            [_taken(entry) | {"cards": entry.cards} for entry in entries]
            for entries in counted.taken
        ],
        "tricks": _tricks(phase, view.player_count) if isinstance(phase, TrickPlay) else None,
        "layout": _layout(view, phase) if isinstance(phase, Layout) else None,
    }


def _taken(entry: Taken) -> Data:
    return {
        "item": f"{entry.item.contract}.{entry.item.key}",
        "kind": key_kind(entry.item.key),
        "count": entry.number,
        "points": entry.points,
    }


def _tricks(play: TrickPlay, player_count: int) -> Data:
    def plays(leader: int, cards: tuple[Card, ...]) -> list[Data]:
        return [
            {"seat": (leader + place) % player_count, "card": card}
            for place, card in enumerate(cards)
        ]

    last = play.done[-1] if play.done else None
    return {
        "current": plays(play.leader, play.cards),
        "last": {"plays": plays(last.leader, last.cards), "winner": last.winner} if last else None,
        "won": [sum(trick.winner == seat for trick in play.done) for seat in range(player_count)],
    }


def _layout(view: View, layout: Layout) -> Data:
    assert view.contract
    rows = [
        {
            "suit": row[0].suit,
            "ranks": "".join(card.rank for card in row),
            "laid": "".join(card.rank for card in row if card in layout.laid),
            "open": "".join(card.rank for card in row if card in layout.fitting),
        }
        for row in view.terms.setup.rows[view.contract]
    ]
    return {"rows": rows, "out": layout.out, "after_ace": layout.after_ace}
