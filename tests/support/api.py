"""A seat at a table, over HTTP."""

import copy
import time


class Seat:
    def __init__(
        self, client, rules="dujardin", seats=("me", "casual", "casual", "casual"), **more
    ):
        self.client = client
        reply = client.post(
            "/api/tables", json={"rules": rules, "name": "Zoé", "seats": seats} | more
        )
        assert reply.status_code == 201, reply.text
        self.id, self.code = reply.json()["id"], reply.json()["code"]
        self.path = f"/api/tables/{self.id}"
        self.take(reply)

    def take(self, reply):
        assert reply.is_success, reply.text
        self.number, self.token = reply.json()["seat"], reply.json()["token"]
        self.headers = {"Authorization": f"Bearer {self.token}"}
        return self

    def friend(self, name, client=None):
        """Somebody who sits down at the same table."""
        other = self.through(client or self.client)
        return other.take(other.client.post(f"{self.path}/seats", json={"name": name}))

    def through(self, client):
        other = copy.copy(self)
        other.client = client
        return other

    def call(self, method, path, **body):
        return self.client.request(
            method, self.path + path, json=body or None, headers=self.headers
        )

    def company(self):
        return self.call("GET", "/company").json()

    def state(self):
        return self.client.get(self.path, headers=self.headers).json()

    def wait(self):
        """The state once it is this seat's turn, or the game is over."""
        for _ in range(4000):
            state = self.state()
            if state["legal_moves"] or state["is_over"]:
                return state
            time.sleep(0.005)
        raise AssertionError("the bots never finished")

    def move(self, seq, move):
        return self.client.post(
            f"{self.path}/moves", json={"seq": seq, "move": move}, headers=self.headers
        )

    def play_until(self, is_there):
        while not is_there(state := self.wait()):
            assert self.move(state["seq"], state["legal_moves"][0]).status_code == 200
        return state

    def finish(self):
        return self.play_until(lambda state: state["is_over"])

    def socket(self, query=""):
        return self.client.websocket_connect(f"{self.path}/live{query}", headers=self.headers)


def friends(client, count=2, rules="dujardin", players=4, **more):
    """People at one table, from seat 0 on, with bots in the other seats."""
    seats = ["me", *["open"] * (count - 1), *["casual"] * (players - count)]
    host = Seat(client, rules, seats, **more)
    return [host, *(host.friend(name) for name in ("Léa", "Béla", "Cili")[: count - 1])]


def eventually(find, seconds=20):
    """What `find` gives, once that is anything."""
    deadline = time.monotonic() + seconds
    while not (found := find()):
        assert time.monotonic() < deadline, "it never happened"
        time.sleep(0.005)
    return found


def in_turn(people):
    """The person whose turn it is, with their state; or the first, once the game is over."""

    def find():
        seen = people[0].state()
        person = (
            people[0]
            if seen["is_over"]
            else next((p for p in people if p.number == seen["turn"]), None)
        )
        state = seen if person is people[0] else person and person.state()
        return state and (state["legal_moves"] or state["is_over"]) and (person, state)

    return eventually(find)


def play_until(people, is_there):
    while not is_there(*(found := in_turn(people))):
        person, state = found
        assert person.move(state["seq"], state["legal_moves"][0]).status_code == 200
    return found


def next_of(socket, kind, is_wanted=lambda message: True):
    while (message := socket.receive_json())["type"] != kind or not is_wanted(message):
        assert message["type"] != "error", message
    return message


# Two short deals: enough for a whole game, where its length is not the point.
SHORT = {"extends": "dujardin", "play": ["no_tricks", "domino"]}
ONE_DEAL = {"extends": "dujardin", "play": ["no_tricks"]}


def before_the_last_card(people):
    """Of a game of `ONE_DEAL` among people: who is to play it, and their state."""
    return play_until(people, lambda person, state: sum(state["deal"]["cards_left"]) == 1)


def finish(people):
    return play_until(people, lambda person, state: state["is_over"])[1]
