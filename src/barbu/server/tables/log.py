"""A table's log: the events that are stored, and the game that they add up to.

`open` comes first at a table that waits for people. `start` has the cut and the first hands. A
`move` that ends a deal carries the next deal's hands, and nothing stored says anything of deals
beyond that, except in a contest, whose `start` has a `script`: every deal, and the bots' seed. A
`take_back` returns to before one of the deal's moves.
"""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from typing import Any, Literal, NamedTuple

from barbu.engine.deal import Deal, read_hands
from barbu.engine.game import Game, open_game, redeal
from barbu.engine.shuffle import cut_for_deal, deal_hands, shuffle_key
from barbu.rules.loading import read_untrusted
from barbu.rules.model import Rules
from barbu.rules.setup import Setup, set_up
from barbu.server.replies import to_text
from barbu.server.results import deal_result
from barbu.server.storage.damage import require
from barbu.server.storage.tables import Data, Event, StoredTable
from barbu.server.tables.company import Company
from barbu.server.tables.shuffles import commitment, new_salt

OPENING = Event(0, "open", {})

Agent = Literal["bot", "stand_in", "timer"]  # who moves when it is not the seat's person


class Dealt(NamedTuple):
    """What holds for a whole deal."""

    game: Game  # before its first move
    salts: tuple[str | None, ...]  # of every deal so far
    commitment: str | None
    script: Data | None


@dataclass(frozen=True, slots=True)
class Step:
    """The game after one event."""

    event: Event
    game: Game
    dealt: Dealt
    results: tuple[str, ...] = ()  # of the finished deals, as JSON, so that each is scored once
    # For each move of the deal that stands: its `seq` if a person chose it, and else None.
    choices: tuple[int | None, ...] = ()
    ended: Deal | None = None  # the deal that this move finished
    timeouts: int = 0  # since a person last moved
    memo: dict[str, Any] = field(default_factory=dict, compare=False)  # for what all readers get

    @property
    def seq(self) -> int:
        return self.event.seq

    def is_at(self, other: Step) -> bool:
        return self is other or self.game.deal == other.game.deal

    def last_choice(self, seat: int | None) -> int | None:
        """The `seq` of the move that this seat could ask to take back."""
        moves = zip(reversed(self.game.deal.history), reversed(self.choices), strict=False)
        return next((seq for (mover, _), seq in moves if mover == seat and seq), None)


def rules_of(table: StoredTable) -> Rules:
    require(isinstance(table.rules, dict))
    rules = read_untrusted(table.rules).rules
    set_up(rules, len(table.company.seats))
    return rules


def start_event(setup: Setup, seq: int) -> Event:
    key = shuffle_key(None)
    dealer, cut = cut_for_deal(setup, key)
    data = {
        # Suits play no part in a cut, and whole cards could be mistaken for the deal's.
        "cut": [[{"seat": seat, "rank": card.rank} for seat, card in drawn] for drawn in cut],
        "declarer": (dealer + 1) % setup.player_count,
        "hands": deal_hands(setup, key, 0),
        "salt": new_salt(),
    }
    return Event(seq, "start", data)


def events_up_to(deals: Sequence[Deal], index: int) -> tuple[Event, ...]:
    """A log of these deals, that stops before the move of this index in the last."""
    first: Data = {"cut": [], "declarer": deals[0].declarer, "hands": deals[0].dealt}
    moves: list[Data] = []
    for deal in deals:
        if moves:
            moves[-1]["hands"] = deal.dealt
        made = deal.history[:index] if deal is deals[-1] else deal.history
        moves += [{"seat": seat, "move": move, "by": "bot"} for seat, move in made]
    return Event(0, "start", first), *(Event(n, "move", data) for n, data in enumerate(moves, 1))


def take_back_event(step: Step, seat: int, seq: int) -> Event:
    return Event(step.seq + 1, "take_back", {"seat": seat, "seq": seq})


def advance(before: Step, move: str, by: Agent | None = None) -> Step:
    """A new move, with the event that records it. Raises `IllegalMove`."""
    game = before.game.play(move)
    has_ended = len(game.finished_deals) > len(before.game.finished_deals)
    seat, played = (game.finished_deals[-1] if has_ended else game.deal).history[-1]
    data: Data = {"seat": seat, "move": played}
    if by:
        data["by"] = by
    if has_ended and not game.is_over:
        if script := before.dealt.script:
            hands = script["hands"][len(game.finished_deals)]
            game = redeal(game, read_hands(game.deal.terms.setup, hands))
        data |= {"hands": game.deal.dealt, "salt": new_salt()}
    return _moved(before, Event(before.seq + 1, "move", data), game)


def replay(
    rules: Rules, company: Company, events: Iterable[Event], step: Step | None = None
) -> Iterator[Step]:
    """From the first event, or on from `step`. A damaged log may raise anything."""
    for event in events:
        if event.kind == "start":
            step = _started(rules, company, event)
        elif step is None:
            require(event.kind == OPENING.kind)
            continue
        elif event.kind == "take_back":
            step = _taken_back(step, event)
        else:
            game = step.game.play(event.data["move"])
            if len(game.finished_deals) > len(step.game.finished_deals) and not game.is_over:
                game = redeal(game, read_hands(game.deal.terms.setup, event.data["hands"]))
            step = _moved(step, event, game)
        yield step


def summary_of(rules: Rules, company: Company, step: Step | None) -> Data:
    count = len(company.seats)
    return {
        "rules": rules.id,
        "rules_name": dict(rules.name.versions),
        "players": [seat.name for seat in company.seats],
        "people": [number for number, seat in enumerate(company.seats) if seat.token_hash],
        "occasion": company.occasion and company.occasion.kind,
        "is_waiting": step is None,
        "deals_done": len(step.game.finished_deals) if step else 0,
        "deal_count": rules.deal_count(count),
        "totals": step.game.totals if step else (0,) * count,
        "winners": step.game.winners if step else (),
    }


def _started(rules: Rules, company: Company, event: Event) -> Step:
    setup, names = set_up(rules, len(company.seats)), tuple(seat.name for seat in company.seats)
    require(isinstance(event.data["cut"], list) and event.data["declarer"] in range(len(names)))
    if script := event.data.get("script"):
        deals = [read_hands(setup, hands) for hands in script["hands"]]
        require(len(deals) == rules.deal_count(len(names)) and isinstance(script["seed"], int))
    game = open_game(setup, names, event.data["declarer"], read_hands(setup, event.data["hands"]))
    return Step(event, game, _dealt(game, None, event))


def _dealt(game: Game, before: Dealt | None, event: Event) -> Dealt:
    salt = event.data.get("salt")
    salts, script = (before.salts, before.script) if before else ((), event.data.get("script"))
    return Dealt(game, (*salts, salt), commitment(salt, game.deal.dealt), script)


def _moved(before: Step, event: Event, game: Game) -> Step:
    by = event.data.get("by")
    timeouts = before.timeouts + (by == "timer") if by else 0
    if len(game.finished_deals) > len(before.game.finished_deals):
        dealt = before.dealt if game.is_over else _dealt(game, before.dealt, event)
        ended = game.finished_deals[-1]
        results = (*before.results, to_text(deal_result(ended)))
        return Step(event, game, dealt, results, (), ended, timeouts)
    is_choice = not by and len(before.game.legal_moves) > 1
    choices = (*before.choices, event.seq if is_choice else None)
    return Step(event, game, before.dealt, before.results, choices, None, timeouts)


def _taken_back(before: Step, event: Event) -> Step:
    kept, deal = before.choices.index(event.data["seq"]), before.dealt.game.deal
    for _, move in before.game.deal.history[:kept]:
        deal = deal.play(move)
    game = replace(before.game, deal=deal)
    return Step(event, game, before.dealt, before.results, before.choices[:kept])
