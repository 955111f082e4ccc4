import json

import pytest

from barbu.engine.deal import positions
from barbu.features.drills import use_cases as drills
from barbu.features.drills.store import MistakeStore
from barbu.features.reviews import use_cases as reviews
from support.use_cases import DECISION, Player, refusal

pytestmark = pytest.mark.anyio

DAY = 24 * 3600


@pytest.fixture
async def zoe(app, device):
    """She has finished a game, in which the coach blames her first choice of each deal."""

    async def review(deals, seat, names):
        at = next(p for p in positions(deals[-1]) if p.turn == seat and len(p.legal_moves) > 1)
        best = at.legal_moves[-1]
        options = [{"move": m, "points": 0.0, "cost": 9.0 * (m != best)} for m in at.legal_moves]
        reason = {"code": "reason.ahead", "params": {"name": names[seat - 1]}}
        made = {"index": len(at.history), "seat": seat, "move": at.legal_moves[0], "cost": 9.0}
        advice = {"best": best, "close": [], "options": options, "reason": reason}
        return {"decisions": [DECISION | made | advice | {"is_mistake": True}], "par": 0.0}

    app.thinker.review = review
    player = await Player.opening(device("zoe"))
    await player.finish()
    return player


async def test_a_mistake_comes_back_ever_later_until_it_is_learnt(zoe, stopped_clock):
    await zoe.do(reviews.read_review)
    (mistake,) = await drills.list_mistakes(zoe.caller)
    drill = await drills.read_mistake(zoe.caller, mistake["key"])
    reviewed = await zoe.do(reviews.read_reviewed_deal, 0)
    assert drill["deal"] == reviewed["positions"][reviewed["decisions"][0]["index"]]
    (right,), wrong = drill["answers"], drill["legal_moves"][0]

    def answer(move):
        return drills.answer_mistake(zoe.caller, mistake["key"], {"move": move})

    assert await refusal(answer("pass")) == "drill.not_an_option"
    waits = []
    for move in (right, wrong, right, right, right, right):
        waits.append((await answer(move))["due_in"])
        assert (await answer(wrong))["due_in"] == waits[-1]  # it is not due yet
        stopped_clock.skip(waits[-1] or 0)
    assert waits == [DAY, 600, DAY, 3 * DAY, 7 * DAY, None]


async def test_a_mistake_that_rests_on_the_rivals_habits_is_no_drill(zoe, app):
    blaming = app.thinker.review

    async def review(*question):
        (decision,) = (await blaming(*question))["decisions"]
        return {"decisions": [decision | {"rests_on_habits": True}], "par": 0.0}

    app.thinker.review = review
    assert (await zoe.do(reviews.read_review))["summary"]["mistakes"] == 1
    assert await drills.list_mistakes(zoe.caller) == []


async def test_mistakes_go_to_the_seats_player_alone_with_no_name_or_hidden_card(
    zoe, device, app, monkeypatch, stopped_clock
):
    monkeypatch.setattr(drills, "MOST_MISTAKES", 1)
    lea = device("lea")
    await reviews.read_review(lea, zoe.id, seat=1)
    assert await drills.list_mistakes(zoe.caller) == []
    review = await reviews.read_review(lea, zoe.id, seat=0)
    (first,) = await drills.list_mistakes(zoe.caller)
    assert await drills.list_mistakes(lea) == []
    assert await refusal(drills.read_mistake(lea, first["key"])) == "drill.no_such_mistake"

    puzzle = await app[MistakeStore].find_mistake(zoe.caller.player, first["key"])
    hands = (await zoe.do(reviews.read_reviewed_deal, 0))["hands"]
    hidden = {card for hand in hands[1:] for card in hand} - set(puzzle["moves"])
    secrets = [*hidden, *(player["name"] for player in review["players"])]
    assert [each for each in secrets if json.dumps(each) in json.dumps(puzzle | {"rules": 0})] == []

    stopped_clock.skip(1)
    await zoe.do(reviews.read_review)
    (latest,) = await drills.list_mistakes(zoe.caller)
    assert latest["key"] != first["key"]
