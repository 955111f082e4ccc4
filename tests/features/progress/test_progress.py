import asyncio

import pytest

from barbu.coach.quality import game_quality, losses_by_principle, standing_out, to_work_on
from barbu.features.contests import use_cases as contests
from barbu.features.progress import spare_reviews, sql
from barbu.features.progress import use_cases as progress
from barbu.features.reviews import use_cases as reviews
from barbu.service.sql.database import Database
from support.use_cases import DECISION, Player, own_tables, remove_table

pytestmark = pytest.mark.anyio

DAY = 24 * 3600
ONE_DEAL = {"extends": "dujardin", "play": ["no_tricks"]}


def decision(cost, unit=10.0, index=0, seat=0):
    """Of two options, so that a move by lot counts as one that costs 0.16 units."""
    options = [{"move": "", "points": 0.0, "cost": each * unit} for each in (0.0, 0.64)]
    made = {"index": index, "seat": seat, "move": "2C", "options": options}
    return DECISION | made | {"cost": 0.0, "slip": cost * unit, "unit": unit}


def priced(app):
    """Every move is worth a figure of 50."""

    async def review(deals, seat, names):
        app.thinker.reviewed += 1
        await asyncio.sleep(0)
        own = [n for n, (mover, _) in enumerate(deals[-1].history) if mover == seat]
        return {"decisions": [decision(0.01, index=n, seat=seat) for n in own], "par": 0.0}

    app.thinker.review = review
    return app


def test_the_figure_ignores_the_size_of_the_points_and_wants_enough_decisions():
    assert [game_quality([decision(cost)] * 8) for cost in (-0.01, 0.01, 0.16, 1)] == [
        100,
        50,
        0,
        0,
    ]
    assert game_quality([decision(0.01, 500), decision(0.01, 1)] * 4) == 50
    assert game_quality([decision(0)] * 4) is None


def test_only_what_is_sure_stands_out():
    def game(n):
        lost = {"good": 0, "bad": 8, "uneven": 10 * (n % 2)}
        return {subject: {"lost": each, "of": 10} for subject, each in lost.items()}

    assert [list(each) for each in standing_out([game(n) for n in range(8)])] == [["good"], ["bad"]]
    assert standing_out([game(n) for n in range(4)]) == ({}, {})


def test_the_thing_to_work_on_is_what_lost_most_and_never_noise():
    def lapses(principle, *costs):
        return [decision(cost) | {"lapse": principle} for cost in costs]

    noise = lapses("keep_low", *[0.01, -0.01] * 10)
    game = losses_by_principle(noise + lapses("duck_high", 0.1, 0.1) + lapses("win_high", 0.16))
    assert to_work_on([game]) == "duck_high"
    assert to_work_on([game, {"win_high": 0.4}]) == "win_high"
    assert to_work_on([losses_by_principle(noise)]) is None


async def test_games_are_rated_once_and_those_with_hints_are_marked(app, device, stopped_clock):
    priced(app)
    plain, helped = [await Player.opening(device("zoe"), rules=ONE_DEAL) for _ in range(2)]
    await plain.finish()
    stopped_clock.skip(1)
    await helped.turn()
    await helped.do(reviews.give_hint)
    await helped.finish()
    assert (await progress.read_progress(device("zoe")))["waiting"] == 2
    assert (await plain.do(reviews.read_review))["quality"]["figure"] == 50

    while await progress.rate_next_game(app, plain.caller.player):
        pass
    page = await progress.read_progress(device("zoe"))
    games = [(each["id"], each["quality"], each["has_hints"]) for each in page["games"]]
    assert games == [(helped.id, 50, True), (plain.id, 50, False)]
    assert (page["quality"], page["counted"], page["waiting"]) == (50, 1, 0)
    assert app.thinker.reviewed == 2
    assert not (await progress.read_progress(device("lea")))["games"]
    await remove_table(helped.caller, helped.id)
    assert len((await progress.read_progress(device("zoe")))["games"]) == 1


@pytest.mark.parametrize("stores", ["sqlite", "postgres"], indirect=True)
async def test_of_two_processes_one_reviews_and_a_dead_ones_turn_comes_again(
    start_app, device, stores
):
    zoe = await Player.opening(device("zoe"))
    await zoe.finish()
    database, player = stores[Database], zoe.caller.player
    await database.write(sql.queue_table, zoe.id)
    _, due_at = await database.read(sql.next_turn, 1e12)
    assert await database.write(sql.put_off, player, due_at, 1e11)
    apps = [priced(start_app()) for _ in range(2)]
    await spare_reviews.review_due(apps[0], database)
    assert not apps[0].thinker.reviewed, "it is claimed"

    await database.write(sql.put_off, player, 1e11, 1)
    await asyncio.gather(*(spare_reviews.review_due(app, database) for app in apps))
    assert sorted(app.thinker.reviewed for app in apps) == [0, 2]
    assert (await progress.read_progress(zoe.caller))["quality"] == 50


@pytest.mark.parametrize("stores", ["sqlite", "postgres"], indirect=True)
async def test_a_run_counts_the_days_that_were_finished_in_time(device, stopped_clock, monkeypatch):
    monkeypatch.setattr("barbu.features.contests.model.DAILY_DEALS", 1)
    caller, runs = device("zoe"), []
    for late in (0, 0, DAY):
        daily = (await contests.read_daily(caller, "dujardin"))["id"]
        table = (await contests.enter_contest(caller, daily, {"name": "Z"}))["id"]
        (token,) = [g["token"] for g in await own_tables(caller) if g["id"] == table]
        stopped_clock.skip(late)
        await Player(caller, table, token).finish()
        runs.append(tuple((await progress.read_progress(caller))["daily_run"].values()))
        stopped_clock.skip(DAY)
    assert runs == [(1, 1, True), (2, 2, True), (0, 2, False)]
