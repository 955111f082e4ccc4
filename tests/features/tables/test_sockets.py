import barbu
from barbu.features.tables import feed
from support.api import friends, messages_until, play_until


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
            moves = messages_until(socket.receive_json, lambda message: message["seq"] == last)
        assert [message["seq"] for message in moves] == list(range(start + 1, last + 1))


def test_a_browser_gives_its_token_as_a_subprotocol(client, seat):
    with client.websocket_connect(f"{seat.path}/live", ["barbu", f"bearer.{seat.token}"]) as socket:
        assert socket.accepted_subprotocol == "barbu"
        assert len(socket.receive_json()["state"]["hand"]) == 8


def test_the_record_holds_finished_deals_only(client, seat):
    assert client.get(f"{seat.path}/record").json()["deals"] == []
    seat.play_until(lambda state: state["deal"]["index"] == 2)
    record = client.get(f"{seat.path}/record", headers=seat.headers).json()
    assert len(record["deals"]) == 2
    assert len(barbu.Game.from_record(record).finished_deals) == 2


def test_a_socket_that_is_far_behind_gets_a_whole_state_and_goes_on_from_it(seat, monkeypatch):
    monkeypatch.setattr(feed, "MOST_MOVES_BEHIND", 10)
    state = seat.play_until(lambda state: state["seq"] > 11)
    with seat.socket(f"?seq={state['seq'] - 10}") as socket:
        assert socket.receive_json()["seq"] == state["seq"] - 9
    with seat.socket(f"?seq={state['seq'] - 11}") as socket:
        assert socket.receive_json() == {"type": "state", "seq": state["seq"], "state": state}
        seat.move(state["seq"], state["legal_moves"][0])
        assert socket.receive_json()["seq"] == state["seq"] + 1


def test_a_recap_is_the_same_from_the_log_as_from_memory(serve):
    people = friends(serve(), 4)
    play_until(people, lambda _, state: state["seq"] == 60)
    for person in people:
        recap = person.call("GET", "/recap").json()
        assert recap["is_whole"]
        assert recap == person.through(serve()).call("GET", "/recap").json()  # it has just loaded
