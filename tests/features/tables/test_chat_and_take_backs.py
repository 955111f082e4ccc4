"""Chat, the turn timer, and taking a move back."""

import sqlite3
from contextlib import closing

import pytest

import barbu
from support.api import SHORT, Seat, eventually, friends, in_turn, next_of, play_until


def test_chat_reaches_everybody_as_typed_and_leaves_seq_alone(client):
    host, lea = friends(client)
    seq, text = in_turn([host, lea])[1]["seq"], "<b>'); DROP TABLE seats; -- 👩‍👧"
    host.call("POST", "/chat", text="before")
    with client.websocket_connect(f"{host.path}/live?company=true") as socket:
        past = next_of(socket, "chat")
        lea.call("POST", "/chat", text=text)
        (line,) = next_of(socket, "chat")["lines"]
    assert (past["is_past"], [each["text"] for each in past["lines"]]) == (True, ["before"])
    assert (line["seat"], line["name"], line["text"], host.state()["seq"]) == (1, "Léa", text, seq)


@pytest.mark.parametrize(
    ("text", "says"), [(" ", "empty"), ("x" * 201, "limit is 200"), ("a\x00", "control character")]
)
def test_bad_chat_is_refused_with_the_cause(seat, text, says):
    assert says in seat.call("POST", "/chat", text=text).json()["detail"]
    assert seat.client.post(f"{seat.path}/chat", json={"text": "hi"}).status_code == 401


def let_time_run_out(clock, person):
    seconds = eventually(lambda: person.company()["clock"])["seconds"]
    assert 0 < seconds <= 600
    clock.skip(seconds)


def test_the_timer_plays_for_a_slow_player_but_not_for_an_absent_one(client, clock):
    host, lea = people = friends(client, turn_seconds=600)
    slow, state = in_turn(people)
    other = lea if slow is host else host
    with other.socket("?company=true") as socket:
        assert next_of(socket, "company")["company"]["clock"] is None
        with slow.socket():
            next_of(socket, "company", lambda each: each["company"]["clock"])
            let_time_run_out(clock, other)
            move = next_of(socket, "move")
    assert (move["seq"], move["seat"], move["by"]) == (state["seq"] + 1, slow.number, "timer")


def test_the_timer_rests_when_nobody_plays_any_more(client, clock):
    host, lea = friends(client, turn_seconds=600)
    with lea.socket(), host.socket(f"?seq={host.state()['seq']}") as socket:
        for _ in range(4):
            let_time_run_out(clock, host)
            next_of(socket, "move", lambda move: move["by"] == "timer")
        in_turn([host, lea])
        assert host.company()["clock"] is None


def misclick(people):
    """Makes a move that is a choice, and gives its player, the state before and its `seq`."""
    person, before = play_until(people, lambda person, state: len(state["legal_moves"]) > 1)
    after = person.move(before["seq"], before["legal_moves"][0]).json()
    assert after["last_choice"] == after["seq"]
    return person, before, after["seq"]


def same_position(state, other):
    return all(state[key] == other[key] for key in ("hand", "turn", "deal", "last_choice"))


def test_a_move_is_taken_back_once_all_the_other_people_agree(serve, database):
    people = friends(serve(gone=600), 3, SHORT)
    asker, before, seq = misclick(people)
    first, second = (person for person in people if person is not asker)
    latest = in_turn(people)[1]["seq"]
    with closing(sqlite3.connect(database)) as stored:
        log_before = stored.execute("SELECT * FROM events ORDER BY seq").fetchall()

    asker.call("POST", "/take-back", seq=seq)
    first.call("POST", "/take-back/answer", seq=seq, agree=True)
    assert asker.company()["take_back"]["awaited"] == [second.number]
    assert asker.state()["seq"] == latest
    with asker.socket(f"?seq={latest}") as socket:
        second.call("POST", "/take-back/answer", seq=seq, agree=True)
        message = next_of(socket, "take_back")
    assert (message["seq"], message["seat"]) == (latest + 1, asker.number)
    assert same_position(message["state"], before)
    assert asker.call("POST", "/take-back", seq=seq).status_code == 409

    with closing(sqlite3.connect(database)) as stored:
        assert stored.execute("SELECT * FROM events ORDER BY seq").fetchall()[:-1] == log_before
    assert asker.through(serve()).state() == asker.state()
    asker.move(latest + 1, before["legal_moves"][1])
    _, over = play_until(people, lambda person, state: state["is_over"])
    game = barbu.Game.from_record(asker.call("GET", "/record").json())
    assert list(game.totals) == over["totals"]
    assert game.finished_deals[0].history[before["seq"] - 1][1] == before["legal_moves"][1]


def test_one_refusal_keeps_the_move(serve):
    people = friends(serve(gone=600))
    asker, before, seq = misclick(people)
    (other,) = (person for person in people if person is not asker)
    assert other.call("POST", "/take-back", seq=seq).status_code == 409
    asker.call("POST", "/take-back", seq=seq)
    other.call("POST", "/take-back/answer", seq=seq, agree=False)
    company = asker.company()
    assert (company["take_back"], company["chat"][-1]["kind"]) == (None, "refused")
    assert other.call("POST", "/take-back/answer", seq=seq, agree=True).status_code == 409
    assert before["legal_moves"][0] not in asker.state()["hand"]


def test_a_move_of_a_finished_deal_is_not_taken_back(client):
    people = friends(client)
    asker, _, seq = misclick(people)
    play_until(people, lambda person, state: state["deal"]["index"] == 1)
    assert asker.call("POST", "/take-back", seq=seq).json()["code"] == "table.nothing_to_take_back"


def test_a_request_does_not_wait_for_somebody_who_has_left(serve):
    people = friends(serve(gone=600))
    asker, before, seq = misclick(people)
    asker.call("POST", "/take-back", seq=seq)
    next(person for person in people if person is not asker).call("DELETE", "/seats/mine")
    assert same_position(asker.state(), before)


def test_a_move_is_taken_back_from_bots_without_asking(client):
    seat = Seat(client)
    _, before, seq = misclick([seat])
    seat.wait()
    assert seat.call("POST", "/take-back", seq=seq).status_code == 204
    assert same_position(seat.state(), before)
