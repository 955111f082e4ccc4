"""What a reader is sent (docs/http.md). The deal in play is described from a `View` alone."""

from __future__ import annotations

import time

from orjson import Fragment

from barbu.engine.deal import refusal
from barbu.engine.layout import Layout
from barbu.engine.schedule import owed_after, unused_after
from barbu.engine.scoring import tally
from barbu.engine.tricks import TrickPlay, best_card
from barbu.engine.view import View
from barbu.rules.cards import CARDS, Card
from barbu.server.replies import encoded
from barbu.server.results import taken_data
from barbu.server.storage.tables import Data
from barbu.server.tables import take_backs
from barbu.server.tables.company import Proposal
from barbu.server.tables.log import Step
from barbu.server.tables.table import Table


def table_state(table: Table, step: Step | None, seat: int | None) -> Data:
    rules, seats = table.rules, table.company.seats
    return (position(table, step, seat) if step else _waiting(table, seat)) | {
        "id": table.id,
        "rules": rules.id,
        "direction": rules.direction,
        "winner": rules.winner,
        "order": rules.order,
        "play": rules.play,
        "deal_count": rules.deal_count(len(seats)),
        "players": [{"name": each.name, "bot": each.bot} for each in seats],
        "occasion": table.company.occasion and table.company.occasion._asdict(),
        "first_seq": table.start.seq if table.start and step else None,
        "cut": table.start.data["cut"] if table.start and step else [],
        "deals": list(map(Fragment, step.results)) if step else [],
    }


def step_message(table: Table, step: Step, seat: int | None) -> Data:
    seq, kind, data = step.event
    if kind == "start":
        return {"type": "state", "seq": seq, "state": table_state(table, step, seat)}
    message = {"type": kind, "seq": seq, "seat": data.get("seat")}
    if kind == "move":
        mover, move = (step.ended or step.game.deal).history[-1]
        message |= {"seat": mover, "move": move, "by": data.get("by")}
    if step.ended:
        message["ended"] = {
            "hand": step.ended.view(seat).hand,
            "deal": deal_state(step.ended.view(None)),
            "result": Fragment(step.results[-1]),
        }
    return message | {"state": position(table, step, seat)}


def position(table: Table, step: Step, seat: int | None) -> Data:
    """The part of a table's state that changes with every move."""
    game, view = step.game, step.game.view(seat)
    if "deal" not in step.memo:
        step.memo["deal"] = encoded(deal_state(game.view(None)))
    return {
        "seq": step.seq,
        "seat": seat,
        "turn": view.turn,
        "hand": view.hand,
        "legal_moves": view.legal_moves,
        "refusals": _refusals(view),
        "last_choice": None if table.company.is_contest else step.last_choice(seat),
        "totals": game.totals,
        "is_over": game.is_over,
        "winners": game.winners,
        "deal": step.memo["deal"],
        "commitment": step.dealt.commitment,
        "bots": table.bot_status,
    }


def company_state(table: Table, seat: int | None) -> Data:
    company, clock = table.company, table.autoplay.clock
    asked = take_backs.pending(company, table.step)
    return {
        "seat": seat,
        "players": [
            {
                "name": each.name,
                "bot": each.bot,
                "is_open": each.is_open,
                "is_held": each.is_held,
                "is_connected": table.is_connected(number),
            }
            for number, each in enumerate(company.seats)
        ],
        "watchers": table.presence.everyone.watchers,
        "is_shared": company.is_shared,
        "host": company.host,
        "code": company.code,
        "seating": company.seating,
        "turn_seconds": company.turn_seconds,
        "allows_hints": company.allows_hints,
        "has_hints": company.has_hints,
        "clock": clock and {"seq": clock.seq, "seconds": clock.runs_out_at - time.monotonic()},
        "take_back": asked and _request(table, asked),
        "challenge": company.challenge,
        "rematch": company.rematch,
    }


def _request(table: Table, asked: Proposal) -> Data:
    step = table.latest
    return {
        "seat": asked.seat,
        "seq": asked.seq,
        "move": step.game.deal.history[step.choices.index(asked.seq)][1],
        "awaited": take_backs.awaited(table.company, asked),
    }


def _waiting(table: Table, seat: int | None) -> Data:
    return {
        "seq": 0,
        "seat": seat,
        "turn": None,
        "hand": [],
        "legal_moves": [],
        "refusals": {},
        "last_choice": None,
        "totals": [0] * len(table.company.seats),
        "is_over": False,
        "winners": [],
        "deal": None,
        "commitment": None,
        "bots": table.bot_status,
    }


def _refusals(view: View) -> Data:
    """For each card that the reader holds and may not play now, why not."""
    barred = [card for card in view.hand if card not in view.legal_moves]
    errors = {card: refusal(view, card) for card in barred} if view.legal_moves else {}
    return {card: {"code": error.code, "params": error.params} for card, error in errors.items()}


def deal_state(view: View) -> Data:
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
            [taken_data(entry) | {"cards": entry.cards} for entry in entries]
            for entries in counted.taken
        ],
        "tricks": _tricks(view, phase) if isinstance(phase, TrickPlay) else None,
        "layout": _layout(view, phase) if isinstance(phase, Layout) else None,
    }


def _tricks(view: View, play: TrickPlay) -> Data:
    player_count = view.player_count

    def plays(leader: int, cards: tuple[Card, ...]) -> list[Data]:
        return [
            {"seat": (leader + place) % player_count, "card": card}
            for place, card in enumerate(cards)
        ]

    last = play.done[-1] if play.done else None
    return {
        "current": plays(play.leader, play.cards),
        "heading": best_card(play.cards, view.terms.trumps) if play.cards else None,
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
