"""The coach, for programs. The kernel is loaded only when it is first asked something."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from functools import partial
from itertools import product
from typing import TYPE_CHECKING, Any

from barbu.engine.deal import Deal, opening_terms
from barbu.engine.game import Game, deals_so_far
from barbu.engine.partial.reading import Typed, read_known, replay, require_contracts_struck
from barbu.engine.terms import Hands
from barbu.engine.view import View
from barbu.errors import SetupError
from barbu.locales import LANGUAGES, Message, Translator, capitalised
from barbu.rules.fields import Field

if TYPE_CHECKING:
    from barbu.coach.verdicts import AdviceData, DealReview


def advise(
    view: View, hands: Mapping[int, Typed] | None = None, *, seed: int = 0, language: str = "en"
) -> dict[str, Any]:
    """The coach's advice to the seat in turn, as JSON data: `best`, `options`, `text` and more.

    `hands` has any other seats' cards, which add `open_points` to each option. Raises `BotError`
    where Numba cannot be loaded.
    """
    if not isinstance(view, View):
        raise TypeError(f"expected a View, such as barbu.position(…), not {type(view).__name__}")
    say = Translator(Field(language, "language", SetupError).choice(LANGUAGES))
    if view.turn is None:
        raise SetupError("move.deal_over")
    if view.turn != view.seat:
        raise SetupError("position.not_in_turn", turn=view.turn)
    if not isinstance(hands, Mapping | None):
        raise TypeError(
            f"expected hands by seat, such as {{2: 'KH QS'}}, not {type(hands).__name__}"
        )
    require_contracts_struck(view)
    shown = _shown(view, hands, say.language) if hands else ()
    _load_kernel()
    from barbu.coach.what_if import analyse

    names = [say("position.seat", seat=seat) for seat in range(view.player_count)]
    advice = analyse(view, names, shown=shown, seed=seed)
    return {**advice, "text": in_words(advice, say)}


def review(
    game: Game,
    seat: int | None = None,
    *,
    seed: int = 0,
    language: str = "en",
    on_deal: Callable[[], object] = lambda: None,
    workers: int | None = 1,
) -> dict[str, Any]:
    """Prices each decision of one seat, or of all, as JSON data: `decisions` and `summaries`.

    `on_deal` is called as each seat's deal is done. `workers` is a number of processes, or None for
    one a core. Raises `BotError` where Numba cannot be loaded.
    """
    if not isinstance(game, Game):
        raise TypeError(f"expected a Game, not {type(game).__name__}")
    say = Translator(Field(language, "language", SetupError).choice(LANGUAGES))
    game.view(seat)
    _load_kernel()
    from barbu.bots.parallel import in_parallel
    from barbu.coach.summary import summarise

    deals = [deal for deal in deals_so_far(game) if deal.history]
    seats = range(len(game.players)) if seat is None else [seat]
    jobs = list(product(seats, range(len(deals))))
    reviews: dict[int, list[DealReview]] = {each: [] for each in seats}
    decisions: list[dict[str, Any]] = []
    done = in_parallel(partial(_review_deal, deals, game.players, seed), jobs, workers)
    for (each, number), found in zip(jobs, done, strict=True):
        reviews[each].append(found)
        decisions += [
            {"deal": number, **one, "text": in_words(one, say)} for one in found["decisions"]
        ]
        on_deal()
    summaries = [summarise(deals, reviews[each], each) for each in seats]
    decisions.sort(key=lambda one: (one["deal"], one["index"]))
    return {"players": list(game.players), "decisions": decisions, "summaries": summaries}


def _review_deal(
    deals: Sequence[Deal], names: Sequence[str], seed: int, job: tuple[int, int]
) -> DealReview:
    _load_kernel()
    from barbu.coach.review import review_deal

    seat, number = job
    return review_deal(deals[number], seat, names, seed, earlier=deals[:number])


def in_words(advice: AdviceData, say: Translator) -> str:
    parts: Sequence[Any] = advice["idea"], advice["reason"]
    return " ".join(capitalised(say.say(Message(**each))) for each in parts)


def _load_kernel() -> None:
    from barbu.kernel import loading

    loading.load()


def _shown(view: View, hands: Mapping[int, Typed], language: str) -> Hands:
    """Checks the other hands against the moves, and gives the cards that each holds now."""
    assert view.seat is not None
    if view.seat in hands:
        raise SetupError("position.own_seat", seat=view.seat)
    terms, moves = view.terms, [move for _, move in view.history]
    known = read_known(terms.setup, {**hands, view.seat: view.hand}, language)
    *_, last = replay(opening_terms(terms, view.history), known, moves)
    return tuple(map(last.known_hand, range(view.player_count)))
