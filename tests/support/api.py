"""A seat at a table, over HTTP."""

import time


class Seat:
    def __init__(self, client, rules="dujardin", seats=("me", "casual", "casual", "casual")):
        self.client = client
        reply = client.post("/api/tables", json={"rules": rules, "name": "Zoé", "seats": seats})
        assert reply.status_code == 201, reply.text
        self.id, self.number, self.token = (reply.json()[key] for key in ("id", "seat", "token"))
        self.path = f"/api/tables/{self.id}"
        self.headers = {"Authorization": f"Bearer {self.token}"}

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
