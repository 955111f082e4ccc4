"""Several people on one device."""

import pytest

from barbu.features.contests import use_cases as contests
from barbu.features.reviews import use_cases as coach
from barbu.features.tables.sql.use_cases import forget_table, move_seat
from barbu.features.tables.use_cases import seats, tables
from support.use_cases import TWO_DEALS, Player, own_seats, own_tables, refusal

pytestmark = pytest.mark.anyio

LAYOUT = {"extends": "dujardin", "play": ["domino"]}


async def family(caller, wanted=("me", "casual", "me"), companions=("Léa",), rules=TWO_DEALS):
    """Opens a table on one device, and gives a watcher and the people by seat."""
    zoe = await Player.opening(caller, wanted, rules, companions=list(companions))
    own = await own_seats(caller, zoe.id)
    people = {each["seat"]: Player(caller, zoe.id, each["token"]) for each in own}
    return Player(caller, zoe.id, None), people


def handover(watcher):
    return watcher.until(lambda state: state["passes_to"] is not None or state["is_over"])


async def test_only_the_shared_device_gets_its_peoples_tokens_even_after_a_restart(
    device, start_app
):
    body = {"rules": TWO_DEALS, "seats": ["casual", "me", "me", "me"], "name": "Lancelot"}
    opened = await tables.open_table(device("home"), body | {"companions": ["Léa", "léa"]})
    table_id, app = opened["id"], start_app()
    home = device("home", app)
    own = await own_seats(home, table_id)
    assert own == [{"seat": 1, "token": opened["token"]}, *opened["companions"]]
    states = [await Player(home, table_id, each["token"]).do(tables.read_table) for each in own]
    assert [state["seat"] for state in states] == [1, 2, 3]
    assert [each["name"] for each in states[0]["players"]] == ["Ogier", "Lancelot", "Léa", "léa 2"]
    (listed,) = await own_tables(home)
    assert (listed["people"], listed["is_passed_round"]) == ([1, 2, 3], True)

    for stranger in (device("next door", app), device(None, app)):
        assert await own_seats(stranger._replace(token=opened["token"]), table_id) == []


@pytest.mark.parametrize("stores", ["sqlite", "postgres"], indirect=True)
async def test_a_table_that_is_off_the_list_gives_its_tokens_no_more(device):
    zoe, _ = await family(device("home"))
    await forget_table(zoe.caller, zoe.id)
    assert await own_seats(zoe.caller, zoe.id) == []


async def test_friends_and_a_solo_player_get_only_their_own_seat(device):
    zoe = await Player.opening(device("zoe"), ["me", "open", "casual"])
    lea = await zoe.friend(device("lea"), "Léa")
    assert await lea.do(own_seats) == [{"seat": 1, "token": lea.caller.token}]
    assert not (await lea.do(tables.read_table))["is_passed_round"]


@pytest.mark.parametrize(
    ("change", "code"),
    [
        ({"companions": []}, "table.one_me"),
        ({"companions": ["Léa", "Béla"]}, "passing.me_each"),
        ({"seats": ["me", "me", "open"]}, "passing.only_bots"),
        ({"wait_for_host": True}, "passing.only_bots"),
        ({"turn_seconds": 30}, "passing.only_bots"),
        ({"guided": True}, "passing.only_bots"),
    ],
)
@pytest.mark.parametrize("stores", ["device"], indirect=True)
async def test_a_table_that_cannot_be_passed_round_is_refused(device, change, code):
    body = {"rules": TWO_DEALS, "seats": ["me", "me", "casual"], "companions": ["Léa"]}
    assert await refusal(tables.open_table(device("home"), body | change)) == code


async def test_the_device_goes_round_but_never_for_a_forced_pass(device, start_app):
    watcher, people = await family(device("home"), ["me"] * 4, ["Léa", "Béla", "Ida"], LAYOUT)
    while not (state := await handover(watcher))["is_over"]:
        person = people[state["passes_to"]]
        is_forced = (await person.turn())["legal_moves"] == ("pass",)
        assert not is_forced or state["deal"]["layout"]["after_ace"]
        await person.move()
    again = watcher.through(device("home", start_app()))
    async with again.do(tables.follow_table, 0) as feed:
        moves = [event async for event in feed.news()]
    assert {event["move"] for event in moves if event["by"] == "forced"} == {"pass"}
    assert not any(event["state"]["hand"] for event in moves)

    assert await refusal(people[0].do(contests.make_challenge, name="Zoé")) == "contest.bots_only"
    rematch = (await people[2].do(tables.ask_for_rematch))["id"]
    assert await own_seats(again.caller, rematch) == await again.do(own_seats)
    assert (await tables.read_table(again.caller, rematch))["is_passed_round"]


async def test_a_move_is_taken_back_unasked_until_another_person_has_chosen(device):
    watcher, people = await family(device("home"), ["me"] * 3, ["Léa", "Béla"])
    leader = people[(await handover(watcher))["passes_to"]]
    before = await leader.turn()
    assert (await leader.do(coach.give_hint))["best"] in before["hand"]
    await leader.do(seats.ask_to_take_back, seq=(await leader.move())["last_choice"])
    assert (await leader.turn())["hand"] == before["hand"]

    chooser, seq = leader, (await leader.move())["last_choice"]
    while True:
        person = people[(await handover(watcher))["passes_to"]]
        state = await person.move()
        if state["last_choice"] == state["seq"] and person is not chooser:
            break
        seq = state["last_choice"] if person is chooser else seq
    assert (await chooser.do(tables.read_table))["last_choice"] is None
    assert (
        await refusal(chooser.do(seats.ask_to_take_back, seq=seq)) == "table.nothing_to_take_back"
    )


async def test_chat_options_and_leaving_are_refused_on_one_device(device):
    _, people = await family(device("home"))
    zoe = people[0]
    for call in (
        zoe.do(seats.say, text="Hello"),
        zoe.do(seats.set_options, turn_seconds=30),
        zoe.do(seats.leave),
        zoe.do(seats.let_a_bot_hold, 2),
        zoe.through(device("next door")).do(move_seat),
    ):
        assert await refusal(call) == "passing.one_device"
    assert await refusal(zoe.friend(device("next door"), "Ida")) == "table.full"
    assert (await zoe.do(seats.read_company))["code"] is None
