"""Charging a caller for something that is to be stored, before the work on it begins."""

from __future__ import annotations

from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager

from barbu.errors import BarbuError
from barbu.service.app import Caller
from barbu.service.bus import Hook
from barbu.service.fairness import Budget

# A new game costs an address at least this. By default, one address then opens fewer in the time
# that abandoned games are kept than the database has places for.
_LEAST_GAME_BYTES = 50_000

STORING: Hook[Callable[[Caller, int], Awaitable[None]]] = Hook()  # with the size in bytes


@asynccontextmanager
async def storing(
    caller: Caller, size: int, budget: Budget = "new_games", count: float = 1
) -> AsyncIterator[None]:
    """Charges `count` to the budget, and `size` in bytes. Both come back if it is then refused."""
    for check in STORING:
        await check(caller, size)
    size = max(size, _LEAST_GAME_BYTES) if budget == "new_games" else size
    charges: dict[Budget, float] = {budget: count, "bytes": size}
    paid: list[Budget] = []
    try:
        for each, amount in charges.items():
            caller.spend(each, amount)
            paid.append(each)
        yield
    except BarbuError:
        for each in paid:
            caller.spend(each, -charges[each])
        raise
