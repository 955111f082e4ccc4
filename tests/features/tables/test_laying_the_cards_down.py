"""A claim at a table: who is offered it, what is stored, and what the rest make of its moves."""

import json

import pytest

import barbu
from barbu.engine.claims import claim_of
from barbu.features.reviews import use_cases as coach
from barbu.features.tables.model.aids import aids_of
from barbu.features.tables.model.commands import AutoMove, Move
from barbu.features.tables.model.dealing import log_of
from barbu.features.tables.model.decide import decide
from barbu.features.tables.model.events import Started
from barbu.features.tables.model.room import Room, Seat
from barbu.features.tables.model.state import Table
from barbu.features.tables.model.take_backs import ask_to_take_back
from barbu.features.tables.model.timers import settled_move
from barbu.features.tables.use_cases import tables
from support.deals import CLUBS, DIAMONDS, HEARTS, SPADES, deal
from support.tables import RULES, after, here, next_move, played_until, refusal
from support.use_cases import in_turn, trio
from support.use_cases import refusal as refusal_of

ZOE, LEA, BOT = Seat("Zoé", person="Zoé"), Seat("Léa", person="Léa"), Seat("Judith", "casual")


def table_with(*seats, rules=RULES, hands=(SPADES, HEARTS, DIAMONDS, CLUBS), script=None):
    start = Started(0, deal(rules, None, *hands).dealt, script=script)
    return Table(rules, Room(seats, host=0), b"key").after([start])


def test_a_claim_is_no_help_and_no_decision_even_in_a_copy_of_the_game():
    table = table_with(ZOE, BOT, BOT, BOT)
    table = played_until(table, lambda now: now.seq == 4)
    table = after(table, Move("Zoé", 4, "claim"))
    (ended,) = table.finished_deals()
    assert (table.seq, ended.scores, ended.by_bot) == (32, (-80, 0, 0, 0), tuple(range(4, 32, 4)))
    assert table.position.last_choice(0) is None
    copy = Table(RULES, table.room, b"").after(log_of([ended, table.position.game.deal], 0))
    assert aids_of(table, 0) == aids_of(copy, 0) == []


def test_a_claim_waits_for_a_take_back_and_is_made_once():
    table = played_until(table_with(ZOE, LEA, BOT, BOT), lambda now: now.seq == 4)
    claim = Move("Zoé", 4, "claim")
    assert refusal(table, Move("Léa", 4, "claim")) == "table.not_your_turn"
    assert refusal(after(table, ask_to_take_back("Léa", 2), presence=here("Zoé")), claim) == (
        "take_back.play_holds"
    )
    assert refusal(after(table, claim), claim) == "table.stale"
    assert refusal(after(table, next_move(table)), Move("Léa", 5, "claim")) == "claim.not_certain"


def test_a_claim_shows_that_a_late_player_is_back():
    table = table_with(ZOE, LEA, BOT, BOT)
    for _ in range(2):
        table = after(table, next_move(table, "timer"))
    table = played_until(table, lambda now: now.seq == 4)
    position = after(table, Move("Zoé", 4, "claim")).position
    assert (table.position.late, position.late, position.timed_out) == ({0, 1}, {1}, 0)


def test_a_bot_claims_unless_that_could_change_a_challenge():
    rules = barbu.load_rules(
        {"extends": "dujardin", "play": ["own"], "contracts": {"own": {"points": {"trick": 10}}}}
    )
    hands = ["AS KS QS JS 7S AH AD AC"]
    table = table_with(BOT, ZOE, BOT, BOT, rules=rules, hands=hands)
    assert claim_of(table.position.game.view(0)) == "can"
    claim = AutoMove(0, 0, settled_move(table.position), "bot")
    assert table.after(decide(table, claim)).position.game.totals == (80, 0, 0, 0)
    script = {"hands": [table.position.start.hands], "seed": 0, "moves": [["7S"]]}
    challenge = table_with(BOT, ZOE, BOT, BOT, rules=rules, hands=hands, script=script)
    assert settled_move(challenge.position) == "7S"


@pytest.mark.anyio
async def test_friends_are_asked_for_nothing_and_every_move_outlives_a_restart(device, start_app):
    people = await trio(device, rules={"extends": "dujardin", "play": ["no_tricks"] * 12})
    while True:
        player = await in_turn(people)
        states = [await each.do(tables.read_table) for each in people]
        if (state := states[people.index(player)])["can_claim"]:
            break
        refused = player.do(tables.make_move, seq=state["seq"], move="claim")
        assert await refusal_of(refused) == "claim.not_certain"
        await player.move()
    assert [each["can_claim"] for each in states] == [each is player for each in people]

    seq, number, count = state["seq"], state["deal"]["index"], sum(state["deal"]["cards_left"])
    async with tables.follow_table(people[0].caller, player.id, seq) as feed:
        await player.do(tables.make_move, seq=seq, move="claim")
        *middle, last = events = [event async for event in feed.news()]
    assert [(each["seq"], each["by"]) for each in events] == [
        (seq + 1 + place, "claim") for place in range(count)
    ]
    assert not any(e["state"]["legal_moves"] or e["state"]["turn"] is not None for e in middle)
    assert last["ended"]["laid_down"] == {"seat": state["seat"], "cards": state["hand"]}

    again = player.through(device("zoe", start_app()))
    record = json.loads((await again.do(tables.read_record)).content)
    assert record["deals"][number]["moves"][-count:] == [each["move"] for each in events]
    await coach.read_review(again.caller, player.id, state["seat"], first=number)
    review = await coach.read_reviewed_deal(again.caller, player.id, number, state["seat"])
    assert len(review["decisions"]) == (30 - count) // 3
