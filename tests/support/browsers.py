"""Several cookies at one test client."""

from functools import partialmethod

from support.api import eventually
from support.deals import record_with_a_mistake
from worst_cases import as_sent_by_a_device

GREEDY, NEIGHBOUR = "203.0.113.7", "203.0.113.8"  # only names, given as a proxy would


class Browser:
    def __init__(self, client, cookie=None, address="127.0.0.1"):
        self.client, self.cookie, self.address = client, cookie, address
        self.websocket_connect = client.websocket_connect
        if not cookie:
            self.get("/api/player")

    def request(self, method, path, headers=None, **more):
        own = {"Cookie": f"barbu_device={self.cookie}" if self.cookie else ""}
        own |= {"X-Forwarded-For": self.address} if self.address != "127.0.0.1" else {}
        reply = self.client.request(method, path, headers=own | (headers or {}), **more)
        self.client.cookies.clear()
        self.cookie = reply.cookies.get("barbu_device", self.cookie)
        return reply

    get = partialmethod(request, "GET")
    post = partialmethod(request, "POST")

    def code(self):
        return self.post("/api/player/code", json={"device": "Phone"}).json()["code"]

    def recovery(self):
        return self.post("/api/player/recovery", json={"device": "Phone"}).json()["code"]

    def link(self, code):
        return self.post("/api/player/devices", json={"code": code, "device": "Laptop"})

    def devices(self):
        return self.get("/api/player/devices").json()["devices"]

    def cut_off(self, device_id):
        return self.request("DELETE", f"/api/player/devices/{device_id}")

    def games(self, finished=False):
        return self.get("/api/player/games", params={"finished": finished}).json()["games"]

    def ids(self, finished=False):
        return [game["id"] for game in self.games(finished)]

    def make_a_mistake(self):
        """Sends a game that has one, and has it reviewed."""
        path = "/api/player/finished-tables/localbad"
        game = self.request("PUT", path, json=as_sent_by_a_device(record_with_a_mistake())).json()
        eventually(lambda: self.get(f"/api/reviews/{game['id']}").json()["is_done"], 60)

    def mistakes(self):
        return self.get("/api/mistakes").json()

    def tokens(self, table_id):
        return [own["token"] for own in self.get(f"/api/player/tables/{table_id}").json()["seats"]]
