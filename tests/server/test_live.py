import json
import re

import barbu
from support.api import Seat


def moves_until(socket, seq):
    messages = [socket.receive_json()]
    while messages[-1]["seq"] < seq:
        messages.append(socket.receive_json())
    return messages


def test_a_socket_gets_the_state_and_then_each_move(seat):
    state = seat.wait()
    with seat.socket() as socket:
        assert socket.receive_json() == {"type": "state", "seq": state["seq"], "state": state}
        seat.move(state["seq"], state["legal_moves"][0])
        pushed = socket.receive_json()
    assert (pushed["seq"], pushed["seat"]) == (state["seq"] + 1, seat.number)
    assert pushed["move"] == state["legal_moves"][0]


def test_a_socket_resumes_from_any_seq(seat):
    last = seat.play_until(lambda state: state["seq"] > 100)["seq"]
    for start in (0, last - 3):
        with seat.socket(f"?seq={start}") as socket:
            seqs = [message["seq"] for message in moves_until(socket, last)]
        assert seqs == list(range(start + 1, last + 1))


def test_a_browser_gives_its_token_as_a_subprotocol(client, seat):
    with client.websocket_connect(f"{seat.path}/live", ["barbu", f"bearer.{seat.token}"]) as socket:
        assert socket.accepted_subprotocol == "barbu"
        assert len(socket.receive_json()["state"]["hand"]) == 8


def test_a_wrong_token_is_told_so(client, seat):
    with client.websocket_connect(f"{seat.path}/live", ["barbu", "bearer.x"]) as socket:
        assert socket.receive_json()["code"] == "table.not_your_seat"
        assert socket.receive()["code"] == 4403


def cards_in(data):
    return set(re.findall(r'"([2-9TJQKA][SHDC])"', json.dumps(data)))


def may_see(deal, moves, seat):
    return set(deal["moves"][:moves]) | set(deal["hands"][seat] if seat is not None else ())


def test_nothing_sent_holds_a_card_that_its_reader_may_not_see(client):
    seat = Seat(client, "dujardin-choice", ["casual", "me", "random"])
    over = seat.finish()
    deals = client.get(f"{seat.path}/record").json()["deals"]
    places = [
        (index, made) for index, deal in enumerate(deals) for made in range(len(deal["moves"]))
    ]
    places.append((len(deals) - 1, len(deals[-1]["moves"])))

    for reader, headers in ((seat.number, seat.headers), (None, {})):
        with client.websocket_connect(f"{seat.path}/live?seq=0", headers=headers) as socket:
            messages = moves_until(socket, over["seq"])
        for message in messages:
            index, made = places[message["seq"]]
            assert cards_in(message.pop("state")) <= may_see(deals[index], made, reader)
            index, made = places[message["seq"] - 1]
            assert cards_in(message) <= may_see(deals[index], made + 1, reader)
        for seq in range(0, over["seq"], 53):
            state = client.get(f"{seat.path}?at={seq}", headers=headers).json()
            index, made = places[seq]
            assert cards_in(state) <= may_see(deals[index], made, reader)
            assert len(state["deals"]) == index


def test_the_record_holds_finished_deals_only(client, seat):
    assert client.get(f"{seat.path}/record").json()["deals"] == []
    seat.play_until(lambda state: state["deal"]["index"] == 2)
    record = client.get(f"{seat.path}/record", headers=seat.headers).json()
    assert len(record["deals"]) == 2
    assert len(barbu.Game.from_record(record).finished_deals) == 2
