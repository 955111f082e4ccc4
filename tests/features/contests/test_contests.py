import pytest

import barbu
from barbu.features.contests import use_cases as contests
from barbu.features.reviews import use_cases as reviews
from barbu.features.tables.sql.use_cases import forget_table
from barbu.features.tables.use_cases import seats, tables
from support.use_cases import Player, own_tables, refusal

pytestmark = [
    pytest.mark.anyio,
    pytest.mark.parametrize("stores", ["sqlite", "postgres"], indirect=True),
]


async def enter(caller, contest_id):
    table_id = (await contests.enter_contest(caller, contest_id, {"name": caller.cookie}))["id"]
    (token,) = [game["token"] for game in await own_tables(caller) if game["id"] == table_id]
    return Player(caller, table_id, token)


async def test_a_daily_deal_is_the_same_for_all_and_sealed_for_its_day(
    device, stopped_clock, monkeypatch
):
    monkeypatch.setattr("barbu.features.contests.model.DAILY_DEALS", 1)
    daily = (await contests.read_daily(device("zoe"), "dujardin"))["id"]
    zoe, lea = await enter(device("zoe"), daily), await enter(device("lea"), daily)
    assert (await zoe.turn())["hand"] == (await lea.turn())["hand"]
    await forget_table(zoe.caller, zoe.id)
    assert (await enter(device("zoe"), daily)).id == zoe.id
    total = (await zoe.finish())["totals"][0]

    assert await refusal(tables.read_record(device("lea"), zoe.id)) == "contest.sealed"
    assert (await contests.read_contest(lea.caller, daily))["results"] is None
    results = [{"name": "zoe", "total": total, "is_own": True, "is_late": False, "aids": ()}]
    assert (await contests.read_contest(zoe.caller, daily))["results"] == results
    assert (await contests.read_experts_result(zoe.caller, daily))["total"] is not None

    stopped_clock.skip(24 * 3600)
    assert (await tables.read_record(device("lea"), zoe.id)).content
    await lea.finish()
    await forget_table(zoe.caller, zoe.id)
    both = (await contests.read_contest(zoe.caller, daily))["results"]
    assert [(each["name"], each["is_late"]) for each in both] == [("zoe", False), (None, True)]
    assert (await contests.read_daily(device("zoe"), "dujardin"))["id"] != daily


async def test_a_challenge_deals_a_finished_games_cards_again(device, stopped_clock):
    zoe = await Player.opening(device("zoe"))
    assert await refusal(zoe.do(contests.make_challenge, name="Z")) == "table.not_over"
    total = (await zoe.finish())["totals"][0]
    challenge = (await zoe.do(contests.make_challenge, name="Z"))["id"]
    stopped_clock.skip(1)
    lea = await enter(device("lea"), challenge)
    await lea.finish()
    results = (await contests.read_contest(lea.caller, challenge))["results"]
    assert [(each["name"], each["total"], each["is_own"]) for each in results] == [
        ("Z", total, False),
        ("lea", total, True),
    ]


async def test_the_same_play_scores_the_same_whoever_stood_in_for_the_senders_bots(app, device):
    seeds, lots = set(), barbu.bots.make("random", 1)

    async def choose(level, view, seed, *, can_wait, is_exact):
        seeds.add((seed, is_exact))
        return lots.choose(view)

    app.thinker.choose = choose
    zoe = await Player.opening(device("zoe"))
    while len((await zoe.turn())["legal_moves"]) == 1:
        await zoe.move()
    await zoe.do(reviews.give_hint)
    chosen = (await zoe.move())["seq"]
    await zoe.turn()
    await zoe.do(seats.ask_to_take_back, seq=chosen)
    totals = (await zoe.finish())["totals"]
    challenge = (await zoe.do(contests.make_challenge, name="Z"))["id"]
    lea = await enter(device("lea"), challenge)
    assert (await lea.finish())["totals"] == totals

    ((seed, is_exact),) = seeds
    assert not is_exact
    assert str(seed) not in repr(await zoe.do(tables.read_table))
    bela = await enter(device("bela"), challenge)
    while len(seeds) == 1:
        state = await bela.turn()
        await bela.do(tables.make_move, seq=state["seq"], move=state["legal_moves"][-1])
    assert (seed, True) in seeds, "other play meets bots with the sender's seed"

    passed = await contests.make_challenge(lea.caller, lea.id, {"name": "lea"})
    state = await contests.read_contest(device("max"), passed["id"], sender=passed["sender"])
    assert (state["setter"]["name"], state["sender"]["name"]) == ("Z", "lea")
    assert state["setters_aids"] == ["hints", "take_backs"]
