"""Whatever one address keeps busy, another's requests do not wait behind it."""

import asyncio
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager

import pytest

from barbu.refusals import BusyError
from barbu.server.http.guards import Guards
from barbu.server.limits import Meters
from barbu.service import fairness
from barbu.service.fairness import Address, Quota
from barbu.service.review_queue import ReviewQueue
from barbu.service.settings import Limits
from barbu.service.threads import FairThreads
from support.api import Seat, eventually
from support.browsers import GREEDY, NEIGHBOUR, Browser
from worst_cases import nested_salads

FRIENDS = ["me", "open", "open", "open"]


def as_client(name, work):
    """Starts a task that works for that address."""

    async def run():
        fairness.client.set(Address(name, is_own=False))
        return await work()

    return asyncio.create_task(run())


@contextmanager
def held_up(monkeypatch, name, result=None):
    """Every call of that function waits for the end of the block. Gives the calls so far."""
    calls, is_over = [], threading.Event()

    def wait(*arguments):
        calls.append(arguments)
        is_over.wait(60)
        return result(*arguments) if callable(result) else result

    monkeypatch.setattr(name, wait)
    try:
        yield calls
    finally:
        is_over.set()


@pytest.mark.parametrize(
    ("slow", "result", "path", "threads"),
    [
        ("barbu.features.rules.use_cases.rules_page", {}, "/api/rules/classic", 1),
        ("barbu.features.players.sql.games.listed", [], "/api/player/games?finished=false", 2),
    ],
)
def test_an_address_never_has_all_the_threads(client, monkeypatch, slow, result, path, threads):
    greedy, neighbour = Browser(client, address=GREEDY), Browser(client, address=NEIGHBOUR)
    Seat(greedy, seats=FRIENDS)
    headers = {"Cookie": f"barbu_device={greedy.cookie}", "X-Forwarded-For": GREEDY}
    with ThreadPoolExecutor(8) as pool, held_up(monkeypatch, slow, result) as calls:
        waiting = [pool.submit(client.get, path, headers=headers) for _ in range(8)]
        eventually(lambda: len(calls) >= threads)
        assert Seat(neighbour, seats=FRIENDS).state()["seq"] == 0
        assert len(calls) == threads
    assert {each.result().status_code for each in waiting} == {200}


def test_an_address_has_only_so_many_requests_waiting(serve, monkeypatch):
    client = serve(limits={"requests_at_once": 1})
    greedy, neighbour = Browser(client, address=GREEDY), Browser(client, address=NEIGHBOUR)
    with (
        ThreadPoolExecutor(1) as pool,
        held_up(monkeypatch, "barbu.features.rules.use_cases.rules_page") as calls,
    ):
        pool.submit(greedy.get, "/api/rules/classic")
        eventually(lambda: calls)
        assert [each.get("/api/health").status_code for each in (greedy, neighbour)] == [429, 200]
    assert greedy.get("/api/health").status_code == 200


def test_hanging_up_frees_no_place_while_the_work_goes_on():
    threads, begun, may_end = FairThreads(2, "test", Quota(1)), [], threading.Event()

    def work(name):
        return lambda: threads.run(lambda: begun.append(name) or may_end.wait(60))

    async def hang_up_and_ask_again():
        first = as_client("greedy", work("first"))
        await asyncio.to_thread(eventually, lambda: begun)
        first.cancel()
        later = [as_client("greedy", work("second")), as_client("neighbour", work("other"))]
        await asyncio.to_thread(eventually, lambda: len(begun) == 2)
        may_end.set()
        await asyncio.gather(*later)

    asyncio.run(hang_up_and_ask_again())
    assert begun == ["first", "other", "second"]


def test_a_request_does_not_wait_behind_anothers_burst(clock):
    answered = []

    async def app(scope, receive, send):
        answered.append(scope["client"][0])

    async def receive():
        return {"type": "http.request"}

    async def burst():
        guards = Guards(app, Meters(Limits(), clock))
        scope = {"type": "http", "path": "/", "headers": []}
        senders = [*[GREEDY] * 100, NEIGHBOUR]
        await asyncio.gather(*(guards(scope | {"client": (s, 1)}, receive, None) for s in senders))

    asyncio.run(burst())
    assert (len(answered), answered.index(NEIGHBOUR)) == (101, 4)


def test_queueing_bots_refuse_only_their_own_address_its_new_tables(serve, monkeypatch):
    client = serve(limits={"bot_queue": 3, "bot_threads": 1})
    greedy, neighbour = Browser(client, address=GREEDY), Browser(client, address=NEIGHBOUR)
    body = {"rules": "hungarian", "seats": ["me", "casual", "casual", "casual"]}

    def first_move(level, view, seed, share):
        return view.legal_moves[0]

    with held_up(monkeypatch, "barbu.server.thinker.one_move", first_move):
        refusal = eventually(lambda: greedy.post("/api/tables", json=body).json().get("code"))
        assert refusal == "limit.bots_busy"
        assert Seat(greedy, seats=FRIENDS).state()["seq"] == 0
        assert neighbour.post("/api/tables", json=body).status_code == 201


def test_a_full_line_of_reviews_holds_up_only_its_own_address(serve):
    client = serve(limits={"review_queue": 3})
    queue = client.app.state.services.app[ReviewQueue]

    def review(name, key, work):
        return as_client(name, lambda: queue.result(key, work))

    async def ask():
        waiting = [review("greedy", key, asyncio.Event().wait) for key in "abc"]
        with pytest.raises(BusyError):
            await review("greedy", "d", asyncio.Event().wait)
        assert await review("neighbour", "e", lambda: asyncio.sleep(0, "done")) == "done"
        assert not any(each.done() for each in waiting)

    asyncio.run(ask())


def test_an_address_takes_only_its_share_of_the_memory_for_tables(serve):
    client = serve(limits={"table_megabytes": 1})
    greedy, neighbour = Browser(client, address=GREEDY), Browser(client, address=NEIGHBOUR)
    seat = Seat(greedy, nested_salads(6), FRIENDS)
    refused = greedy.post("/api/tables", json={"rules": "classic", "seats": FRIENDS})
    assert (refused.status_code, refused.json()["code"]) == (429, "limit.own_tables")
    assert seat.move(0, "AS").json()["code"] == "limit.own_tables"  # or the table would grow
    assert Seat(neighbour, seats=FRIENDS).state()["seq"] == 0
