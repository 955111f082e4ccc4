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

    def pad(self, seats, rules=ONE_CONTRACT):
        named = [{"guest": s} if isinstance(s, str) else {"member": self.members[s]} for s in seats]
        return ClubPad(self.client, **done(self.call("POST", "/pads", seats=named, rules=rules)))

    def seat(self, table_id, number, token):
        return seat_at(self.client, table_id, number, token)


class ClubPad:
    def __init__(self, client, id, token):
        self.client, self.id, self.token = client, id, token

    def call(self, method, path="", **body):
        address, headers = f"/api/pads/{self.id}{path}", bearing(self.token)
        return done(self.client.request(method, address, json=body or None, headers=headers))

    def enter(self, tricks):
        counts, rev = {"no_tricks.trick": tricks}, self.call("GET")["rev"]
        self.call("PUT", "/deals/0", contract="no_tricks", declarer=0, counts=counts, rev=rev)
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
