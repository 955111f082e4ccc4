"""What the kernel's worker thinks about. Only that worker has NumPy, and may import this."""

import asyncio
import pickle
from collections.abc import Callable, Sequence

from barbu.bots.levels import one_move
from barbu.coach.analysis import hint
from barbu.coach.drills.puzzle import Puzzle
from barbu.coach.drills.search import search
from barbu.coach.principles import Principle
from barbu.coach.review import judgements, par
from barbu.coach.verdicts import DealReview, DecisionData
from barbu.coach.what_if import analyse
from barbu.engine.deal import Deal
from barbu.errors import BarbuError
from barbu.rules.model import Rules


async def answer(question: bytes) -> bytes:
    """Answers a `WorkerThinker`. Both ends are this same code, so they can exchange pickles."""
    name, *arguments = pickle.loads(question)  # noqa: S301
    try:
        thought = _THOUGHTS[name](*arguments)
        return pickle.dumps(await thought if asyncio.iscoroutine(thought) else thought)
    except BarbuError as error:
        return pickle.dumps(error)


async def puzzle(rules: Rules, players: int, principle: Principle, seed: int) -> Puzzle | None:
    for found in search(rules, players, principle, seed):
        if found:
            return found
        await asyncio.sleep(0)  # a bot's move goes first
    return None


async def review(deals: Sequence[Deal], seat: int, names: Sequence[str]) -> DealReview:
    decisions = []
    for judge in judgements(deals[-1], seat, names, earlier=deals[:-1]):
        await asyncio.sleep(0)  # a bot's move goes first
        decisions.append(judge())
    return {"decisions": decisions, "par": par(deals[-1], seat)}


def decision(deals: Sequence[Deal], seat: int, names: Sequence[str], n: int) -> DecisionData | None:
    pieces = judgements(deals[-1], seat, names, earlier=deals[:-1])
    return pieces[n]() if n < len(pieces) else None


_THOUGHTS: dict[str, Callable[..., object]] = {
    each.__name__: each for each in (one_move, hint, analyse, puzzle, review, decision, par)
}
