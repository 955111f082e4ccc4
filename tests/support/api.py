"""A seat at a table, over HTTP."""

import copy
import time

MOST_STEPS = 5000  # more than any test's game has moves, or its socket has messages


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

    def guest(self, **body):
        """A watcher with a token, which has no seat so far."""
        other, reply = self.through(self.client), self.client.post(f"{self.path}/guests", json=body)
        assert reply.is_success, reply.text
        other.number, other.guest_id, other.token = (
            None,
            reply.json()["guest"],
            reply.json()["token"],
        )
        other.headers = {"Authorization": f"Bearer {other.token}"}
        return other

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
        return in_turn([self])[1]

    def move(self, seq, move):
        return self.client.post(
            f"{self.path}/moves", json={"seq": seq, "move": move}, headers=self.headers
        )

    def play_until(self, is_there):
        return play_until([self], lambda person, state: is_there(state))[1]

    def finish(self):
        return self.play_until(lambda state: state["is_over"])

    def socket(self, query=""):
        return self.client.websocket_connect(f"{self.path}/live{query}", headers=self.headers)


def friends(client, count=2, rules="dujardin", players=4, **more):
    """People at one table, from seat 0 on, with bots in the other seats."""
    seats = ["me", *["open"] * (count - 1), *["casual"] * (players - count)]
    host = Seat(client, rules, seats, **more)
    return [host, *(host.friend(name) for name in ("Léa", "Béla", "Cili")[: count - 1])]


def listed_games(client, origin=""):
    """The games of the player whose cookie the client has, the latest first."""
    path = f"{origin}/api/player/games?most=100&finished="
    pages = (client.get(path + is_over).json() for is_over in ("false", "true"))
    games = [game for page in pages for game in page["games"]]
    return sorted(games, key=lambda game: -game["played_at"])


def listed_tables(client, origin=""):
    return [game for game in listed_games(client, origin) if "seat" in game]


def listed_pads(client, origin=""):
    return [game for game in listed_games(client, origin) if "seat" not in game]


def eventually(find, seconds=20):
    """What `find` gives, once that is anything."""
    deadline, pause = time.monotonic() + seconds, 0.005
    while not (found := find()):
        assert time.monotonic() < deadline, "it never happened"
        time.sleep(pause := min(1.5 * pause, 0.05))
    return found


def in_turn(people):
    """The person whose turn it is, with their state; or the first, once the game is over."""

    def find():
        seen = people[0].state()
        if seen["legal_moves"] or seen["is_over"]:
            return people[0], seen
        person = next((each for each in people[1:] if each.number == seen["turn"]), None)
        state = person and person.state()
        return state and state["legal_moves"] and (person, state)

    return eventually(find)


def play_until(people, is_there):
    turn = None
    for _ in range(MOST_STEPS):
        # Asking whoever is known to be next spares a request.
        person, state = in_turn([each for each in people[1:] if each.number == turn] + people)
        if is_there(person, state):
            return person, state
        reply = person.move(state["seq"], state["legal_moves"][0])
        assert reply.status_code == 200
        turn = reply.json()["turn"]
    raise AssertionError("the game never got there")


def messages_until(receive, is_last):
    messages = []
    for _ in range(MOST_STEPS):
        messages.append(message := receive())
        if is_last(message):
            return messages
        assert message["type"] != "error", message
    raise AssertionError("the message never came")


def next_of(socket, kind, is_wanted=lambda message: True):
    return messages_until(socket.receive_json, lambda m: m["type"] == kind and is_wanted(m))[-1]


# Two short deals: enough for a whole game, where its length is not the point.
SHORT = {"extends": "dujardin", "play": ["no_tricks", "domino"]}
ONE_DEAL = {"extends": "dujardin", "play": ["no_tricks"]}


def before_the_last_card(people):
    """Of a game of `ONE_DEAL` among people: who is to play it, and their state."""
    return play_until(people, lambda person, state: sum(state["deal"]["cards_left"]) == 1)


def finish(people):
    return play_until(people, lambda person, state: state["is_over"])[1]


def at_table(client, table_id):
    """Gives the seat that a browser has at a table."""
    (listed,) = client.get(f"/api/player/tables/{table_id}").json()["seats"]
    seat = Seat.__new__(Seat)
    seat.client, seat.id, seat.path = client, table_id, f"/api/tables/{table_id}"
    seat.headers = {"Authorization": f"Bearer {listed['token']}"}
    return seat
