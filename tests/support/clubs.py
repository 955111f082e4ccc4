"""A club, over HTTP."""

from support.api import Seat, finish

NAMES = ["Anna", "Béla", "Cili", "Dani", "Emma", "Feri", "Gaël", "Hugo", "Inès", "Jean"]
ONE_CONTRACT = {"extends": "dujardin", "play": ["no_tricks"]}


def bearing(token):
    return {"Authorization": f"Bearer {token}"} if token else {}


def done(reply):
    assert reply.is_success, reply.text
    return reply.json() if reply.content else None


def refused(reply):
    return reply.status_code, reply.json()["code"]


def seat_at(client, table_id, number, token):
    seat = object.__new__(Seat)
    seat.client, seat.id, seat.path = client, table_id, f"/api/tables/{table_id}"
    seat.number, seat.token, seat.headers = number, token, bearing(token)
    return seat


class Club:
    """Members are known by their place in the order of joining; the first is the organiser."""

    def __init__(self, client, count=4, **more):
        body = {"name": "Le Roi de Cœur", "organiser": NAMES[0]} | more
        founded = done(client.post("/api/clubs", json=body))
        self.client, self.id, self.invitation = client, founded["id"], founded["invitation"]
        self.members, self.tokens = [founded["member"]], [founded["token"]]
        for n in range(1, count):
            done(self.join(NAMES[n] if n < len(NAMES) else f"Member {n}"))

    def call(self, method, path, by=0, **body):
        headers = bearing(None if by is None else self.tokens[by])
        address = f"/api/clubs/{self.id}{path}"
        return self.client.request(method, address, json=body or None, headers=headers)

    def join(self, name, invitation=None):
        reply = self.call(
            "POST", "/members", None, name=name, invitation=invitation or self.invitation
        )
        if reply.is_success:
            self.members.append(reply.json()["member"])
            self.tokens.append(reply.json()["token"])
        return reply

    def new_invitation(self):
        """Removing a member ends the one that the club was founded with."""
        return done(self.call("PUT", "/invitation"))["invitation"]

    def standings(self, query=""):
        lines = done(self.call("GET", f"/standings{query}", None))["standings"]
        return {line.pop("name"): line for line in lines}

    def night(self, **body):
        return Night(self, done(self.call("POST", "/nights", **{"members": self.members} | body)))

    def who(self, one):
        """A guest is given by their name, and a member by their place."""
        return {"guest": one} if isinstance(one, str) else {"member": self.members[one]}

    def pad(self, seats, rules=ONE_CONTRACT, **more):
        opened = self.call("POST", "/pads", seats=list(map(self.who, seats)), rules=rules, **more)
        return ClubPad(self.client, **done(opened))

    def placings(self, game_id):
        """Gives each seat's name and place, with a star for a leaver."""
        players = done(self.call("GET", f"/games/{game_id}", None))["players"]
        return [(each["name"] + "*" * each["has_left"], each["place"]) for each in players]

    def seat(self, table_id, number, token):
        return seat_at(self.client, table_id, number, token)


class ClubPad:
    def __init__(self, client, id, token):
        self.client, self.id, self.token = client, id, token

    def call(self, method, path="", **body):
        address, headers = f"/api/pads/{self.id}{path}", bearing(self.token)
        return done(self.client.request(method, address, json=body or None, headers=headers))

    def enter(self, tricks, deal=0):
        body = {"counts": {"no_tricks.trick": tricks}, "rev": self.call("GET")["rev"]}
        self.call(
            "PUT", f"/deals/{deal}", contract="no_tricks", declarer=deal % len(tricks), **body
        )
        return self

    def rename(self, *names):
        state = self.call("GET")
        players = [
            {"id": n, "name": each} for n, each in zip(state["player_ids"], names, strict=True)
        ]
        self.call("PATCH", players=players, rev=state["rev"])
        return self


class Night:
    def __init__(self, club, drawn):
        self.club, self.drawn, self.path = club, drawn, f"/nights/{drawn['id']}"
        tokens = dict(zip(club.members, club.tokens, strict=True))
        self.tables = [
            [club.seat(table["id"], n, tokens[m]) for n, m in enumerate(table["members"]) if m]
            for table in drawn["tables"]
        ]

    def state(self):
        return done(self.club.call("GET", self.path, None))

    def play(self):
        return [finish(people) for people in self.tables]
