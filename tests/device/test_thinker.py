import asyncio

import pytest

import barbu
from barbu.coach.analysis import hint
from barbu.device import thinker, thoughts
from barbu.refusals import BusyError

pytestmark = pytest.mark.anyio

GAME = barbu.Game.new("dujardin", seed=3)
VIEW = GAME.view(GAME.turn)


class Worker:
    """The kernel's, in this process."""

    def __init__(self, has_kernel=True):
        self.loaded, self.has_kernel, self.asked = asyncio.Event(), has_kernel, 0

    async def load(self):
        await self.loaded.wait()
        return self.has_kernel

    async def think(self, question):
        self.asked += 1
        return await thoughts.answer(question)


async def test_a_bot_waits_for_a_kernel_that_is_quick_to_come_and_plays_as_on_a_server():
    worker = Worker()
    device = thinker.WorkerThinker(worker)
    choosing = asyncio.create_task(device.choose("strong", VIEW, 5, can_wait=False))
    await asyncio.sleep(0)
    assert (device.status(), choosing.done()) == ("ready", False)
    worker.loaded.set()
    assert await choosing == barbu.bots.make("strong", 5).choose(VIEW)
    assert await device.hint(VIEW, GAME.players) == hint(VIEW, GAME.players)


async def test_casual_stands_in_while_the_kernel_is_slow_to_come(monkeypatch):
    monkeypatch.setattr(thinker, "KERNEL_WAIT_SECONDS", 0)
    worker = Worker()
    device = thinker.WorkerThinker(worker)
    assert await device.choose("expert", VIEW, None, can_wait=False) in VIEW.legal_moves
    assert (device.status(), worker.asked) == ("warming", 0)
    worker.loaded.set()
    await device.hint(VIEW, GAME.players)
    await device.choose("strong", VIEW, None, can_wait=False)
    assert (device.status(), worker.asked) == ("ready", 2)


async def test_without_a_kernel_casual_plays_and_the_coach_says_so():
    worker = Worker(has_kernel=False)
    worker.loaded.set()
    device = thinker.WorkerThinker(worker)
    assert await device.choose("expert", VIEW, None, can_wait=False) in VIEW.legal_moves
    with pytest.raises(BusyError, match="needs the strong bots"):
        await device.hint(VIEW, GAME.players)
    assert (device.status(), worker.asked) == ("unavailable", 0)


async def test_a_review_is_the_same_whether_it_is_asked_for_whole_or_in_spare_time():
    game = barbu.Game.new({"extends": "dujardin", "play": ["no_queens"]}, seed=3)
    while not game.is_over:
        game = game.play(game.legal_moves[0])
    worker, question = Worker(), (game.finished_deals, 0, game.players)
    worker.loaded.set()
    device = thinker.WorkerThinker(worker)
    whole = await device.review(*question)
    assert whole["decisions"]
    assert await device.review_unasked(*question) == whole
