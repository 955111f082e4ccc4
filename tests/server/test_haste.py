"""Bots that queue think less, except where a game must repeat."""

import asyncio
import threading

import pytest

import barbu
from barbu.kernel.loading import BackgroundLoader
from barbu.server.haste import Haste
from barbu.server.thinker import ThreadThinker
from barbu.service.settings import Limits


def test_the_longer_the_queue_the_less_a_bot_thinks():
    assert [Haste().share(queue, 0) for queue in (0, 1, 2, 4, 8)] == [1, 1, 1, 1 / 4, 1 / 16]


def test_a_long_queue_is_remembered_only_for_a_moment():
    haste = Haste()
    haste.share(8, 100)
    assert [haste.share(1, now) for now in (100, 100.5, 102)] == [1 / 16, 1 / 4, 1]


@pytest.mark.parametrize("is_exact", [False, True])
def test_only_a_move_that_need_not_repeat_is_hurried(monkeypatch, is_exact):
    shares, all_queue = [], threading.Event()

    def one_move(level, view, seed, share):
        all_queue.wait(20)
        shares.append(share)

    async def queue_up():
        asked = [
            thinker.choose("expert", view, 1, can_wait=False, is_exact=is_exact) for _ in range(9)
        ]
        moves = asyncio.gather(*asked)
        await asyncio.sleep(0)
        all_queue.set()
        await moves

    monkeypatch.setattr("barbu.server.thinker.one_move", one_move)
    monkeypatch.setattr(BackgroundLoader, "status", lambda _: "ready")
    game, thinker = barbu.Game.new("dujardin-choice", 4, 1), ThreadThinker(Limits(bot_threads=1))
    view = game.view(game.turn)
    asyncio.run(queue_up())
    thinker.close()
    assert shares == [1] * 9 if is_exact else shares[1] <= 1 / 16
