import pytest

from barbu.features.reviews import use_cases as reviews
from barbu.features.tables.use_cases import seats, tables
from support.use_cases import Player, in_turn, refusal, trio

pytestmark = pytest.mark.anyio


async def test_hints_among_friends_wait_for_the_hosts_word(device):
    people = await trio(device)
    person = await in_turn(people)
    assert await refusal(person.do(reviews.give_hint)) == "hint.off"
    await people[0].do(seats.set_options, allows_hints=True)
    assert (await person.do(reviews.give_hint))["best"] in (await person.turn())["legal_moves"]
    waiting = people[people.index(person) - 1]
    assert await refusal(waiting.do(reviews.give_hint)) == "table.not_your_turn"


async def test_a_review_is_made_a_deal_at_a_time_and_once_wherever_the_game_came_from(app, device):
    zoe = await Player.opening(device("zoe"), ["casual", "me", "casual"])
    await zoe.finish()
    half = await reviews.read_review(zoe.caller, zoe.id, first=1)
    assert (half["seat"], half["is_done"], half["deals"][0]["lost"]) == (1, False, None)
    whole = await zoe.do(reviews.read_review)
    assert whole["is_done"]

    upload = await reviews.upload_record(device("lea"), (await zoe.do(tables.read_record)).content)
    same = await reviews.read_review(device("lea"), upload["id"], seat=1)
    assert (same["summary"], same["is_table"], app.thinker.reviewed) == (whole["summary"], False, 2)
    deal = await reviews.read_reviewed_deal(device("lea"), upload["id"], 0, seat=1)
    assert len(deal["decisions"]) == whole["deals"][0]["lost"]
    assert await refusal(reviews.read_review(device("lea"), "nothing")) == "review.unknown"


async def test_practice_starts_at_a_position_of_a_review(device):
    zoe = await Player.opening(device("zoe"))
    await zoe.finish()
    deal = await zoe.do(reviews.read_reviewed_deal, 1)
    opened = await zoe.do(reviews.practise, deal=1, index=2)
    state = await Player(zoe.caller, opened["id"], opened["token"]).do(tables.read_table)
    assert (state["turn"], state["deal"]) == (deal["moves"][2]["seat"], deal["positions"][2])
    assert state["seat"] == state["turn"]
