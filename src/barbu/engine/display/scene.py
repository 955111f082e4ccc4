"""What there is to show, as plain text and numbers, so that no drawing can reach a hidden card."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING, Literal, NamedTuple

from barbu.engine.layout import Layout
from barbu.engine.scoring import tally
from barbu.engine.tricks import TrickPlay, best_card
from barbu.locales import Translator
from barbu.rules.cards import CARDS, RANKS, SUITS, Card
from barbu.rules.model import LayoutContract

if TYPE_CHECKING:
    from barbu.engine.deal import Deal
    from barbu.engine.game import Game
    from barbu.engine.terms import Hand
    from barbu.engine.view import View

_say = Translator()


class Seat(NamedTuple):
    name: str
    hand: Hand | None  # None where it is hidden
    card_count: int
    points: int
    notes: tuple[str, ...]
    has_turn: bool


class Played(NamedTuple):
    name: str
    card: Card
    is_best: bool


class Trick(NamedTuple):
    title: str
    cards: tuple[Played, ...]


class Place(NamedTuple):
    """A card's place in a row of the layout."""

    card: Card
    state: Literal["laid", "fits", "empty", "removed"]


class Result(NamedTuple):
    contract: str
    declarer: str
    scores: tuple[int, ...]


class Board(NamedTuple):
    names: tuple[str, ...]
    results: tuple[Result, ...]
    totals: tuple[int, ...]
    winners: tuple[int, ...]
    caption: str


@dataclass(frozen=True, slots=True)
class Scene:
    title: str
    facts: tuple[str, ...]
    status: str
    seats: tuple[Seat, ...] = ()
    legal_moves: tuple[str, ...] = ()
    trick: Trick | None = None
    rows: tuple[tuple[Place, ...], ...] = ()
    board: Board | None = None


def of_view(view: View) -> Scene:
    hands = {} if view.seat is None else {view.seat: view.hand}
    names = _seat_names(view)
    scene = _of_table(view, names, hands, view.legal_moves)
    if view.terms.standing.deal_index == 0:
        return scene
    caption = f"Before this deal. {_goal(view)}"
    return replace(scene, board=Board(names, (), view.totals, (), caption))


def of_deal(deal: Deal) -> Scene:
    view = deal.view(None)
    return _of_table(view, _seat_names(view), dict(enumerate(deal.hands)), deal.legal_moves)


def of_game(game: Game) -> Scene:
    view, names = game.view(None), game.players
    results = tuple(
        Result(_contract_title(deal.view(None)), names[deal.declarer], deal.scores)
        for deal in game.finished_deals
    )
    board = Board(names, results, game.totals, game.winners, _goal(view))
    if game.is_over:
        winners = [names[seat] for seat in game.winners]
        status = _say("end.winners", names=winners, count=len(winners))
        return Scene(game.rules.title(), (), status, board=board)
    scene = _of_table(view, names, dict(enumerate(game.deal.hands)), game.legal_moves)
    progress = _say("table.deal_of", deal=len(results) + 1, all=game.rules.deal_count(len(names)))
    return replace(scene, facts=(*scene.facts, progress), board=board if results else None)


def _of_table(
    view: View, names: Sequence[str], hands: Mapping[int, Hand], legal_moves: tuple[str, ...]
) -> Scene:
    points = tally(view.terms, view.phase).scores
    played = [seat for seat, move in view.history if move in CARDS]
    seats = tuple(
        Seat(
            name,
            hands.get(seat),
            view.terms.setup.hand_size - played.count(seat),
            points[seat],
            tuple(_notes(view, names, seat)),
            seat == view.turn,
        )
        for seat, name in enumerate(names)
    )
    status = "The deal is over."
    if view.turn is not None:
        status = _say(f"prompt.waiting.{view.phase.name}", name=names[view.turn])
    title, facts = _contract_title(view), tuple(_facts(view))
    return Scene(title, facts, status, seats, legal_moves, _trick(view, names), _rows(view))


def _seat_names(view: View) -> tuple[str, ...]:
    return tuple(f"Seat {seat}" for seat in range(view.player_count))


def _contract_title(view: View) -> str:
    contract = view.terms.contract
    return contract.title() if contract else _say("table.no_contract_yet")


def _goal(view: View) -> str:
    return _say(f"board.{view.rules.winner}")


def _facts(view: View) -> Iterator[str]:
    yield view.rules.title()
    if view.terms.trumps:
        yield _say("table.trumps", suit=_say(f"forms.suit.{view.terms.trumps}"))
    if view.terms.start_rank:
        yield f"Rows start with {_say(f'forms.ranks.{view.terms.start_rank}')}"


def _notes(view: View, names: Sequence[str], seat: int) -> Iterator[str]:
    phase = view.phase
    if seat == view.declarer:
        yield "declarer"
    if doubled := [names[of] for by, of in view.terms.doubles if by == seat]:
        yield _say("summary.doubled", name=doubled)
    if isinstance(phase, TrickPlay) and (won := sum(done.winner == seat for done in phase.done)):
        yield _say("taken.trick", count=won)
    if isinstance(phase, Layout) and seat in phase.out:
        yield _say("price.place", place=phase.out.index(seat) + 1)


def _trick(view: View, names: Sequence[str]) -> Trick | None:
    """The one being played or, between two, the last."""
    phase = view.phase
    if not isinstance(phase, TrickPlay) or not (phase.cards or phase.done):
        return None
    leader, cards = (phase.leader, phase.cards) if phase.cards else phase.done[-1][:2]
    best = best_card(cards, view.terms.trumps)
    played = tuple(
        Played(names[seat % len(names)], card, card == best)
        for seat, card in enumerate(cards, leader)
    )
    return Trick(_say("table.trick" if phase.cards else "table.last_trick"), played)


def _rows(view: View) -> tuple[tuple[Place, ...], ...]:
    phase, contract = view.phase, view.terms.contract
    if not isinstance(phase, Layout) or not isinstance(contract, LayoutContract):
        return ()
    deck = view.terms.setup.deck

    def place(card: Card) -> Place:
        if card not in deck:
            return Place(card, "removed")
        if card in phase.laid:
            return Place(card, "laid")
        return Place(card, "fits" if card in phase.fitting else "empty")

    # A card that was taken out keeps its place, so that the ranks stand in columns.
    order = ("A", *RANKS[:-1]) if contract.ace == "low" else RANKS
    ranks = sorted({card.rank for card in deck}, key=order.index)
    return tuple(tuple(place(CARDS[rank + suit]) for rank in ranks) for suit in SUITS)
