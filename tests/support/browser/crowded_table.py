"""Shows the page the fullest table there can be, at any phase and with any number of seats.

The page is the real one, but the states that it is sent are written here, so that it also meets
tables which no rule set deals yet.
"""

import json
import re
from itertools import permutations

from support.browser.player import reload
from support.rigging import rig

PHASES = ("contract", "rank", "trumps", "doubling", "tricks", "layout", "handover")
NAMES = [
    "Éléonore-Charlotte",
    "Szentgyörgyi Zsuzsa",
    "Wolfgang Maximilian",
    "Marie-Antoinette",
    "Én",
]
RANKS = "23456789TJQKA"
DECK = [rank + suit for suit in "SHCD" for rank in RANKS]
SALAD = [
    {"item": "salad.trick", "kind": "trick", "count": 3, "points": -30},
    {"item": "salad.H", "kind": "suit", "count": 4, "points": -40},
    {"item": "salad.Q", "kind": "rank", "count": 3, "points": -60, "cards": ["QS", "QH", "QD"]},
    {"item": "salad.KH", "kind": "card", "count": 1, "points": -80, "cards": ["KH"]},
    {"item": "salad.second_last_trick", "kind": "second_last_trick", "count": 1, "points": -30},
]
CONTRACTS = {"contract": None, "rank": "domino", "layout": "domino", "trumps": "no_last_two_2"}
MAT = [("S", "6789T", "5J"), ("H", "", "8"), ("C", "3456789TJQ", "2K"), ("D", "8", "79")]


class CrowdedTable:
    def __init__(self, player, server):
        self.page = page = rig(player, server, "dujardin-choice")
        page.wait_for_selector(".table")
        self.real = player.api()
        self.state, self.socket, self.is_passed_round = self.real, None, False
        self.is_online, self.company = True, {}
        language = page.locator("html").get_attribute("lang")
        rules = player.api(f"/rules?lang={language}")
        classic = player.context.request.get(f"{server.url}/api/rules/classic?lang={language}")
        more = [each | {"id": f"{each['id']}_2"} for each in classic.json()["contracts"][2:]]
        rules["contracts"] += more
        for contract in rules["contracts"]:
            if contract["totals"]:
                contract["totals"] = dict.fromkeys(range(2, 11), contract["totals"]["4"])
        self.contracts = [contract["id"] for contract in rules["contracts"]]

        table_id = self.real["id"]
        own = {"seats": [{"seat": 0, "token": "any"}]}
        replies = {
            f"tables/{table_id}": lambda: self.state,
            f"tables/{table_id}/rules": lambda: rules,
            f"tables/{table_id}/hint": self._hint,
            f"player/tables/{table_id}": lambda: own | {"is_passed_round": self.is_passed_round},
        }
        for path, reply in replies.items():
            page.route(re.compile(rf"/api/{path}(\?|$)"), _answering(reply))
        page.route_web_socket(re.compile("/live"), self._connect)

    def show(self, phase, seats, has_question=False, **changes):
        needs_loading = self.socket is None or self.is_passed_round != (phase == "handover")
        self.is_passed_round, self.is_online = phase == "handover", True
        self.state = self._state(phase, seats) | changes
        if needs_loading:
            reload(self.page)
        else:  # as after a restore, which has the page read the table again
            self.socket.send(json.dumps({"type": "state", "seq": 0, "state": self.state}))
        table = f".table[data-seq='{self.state['seq']}']"
        offer = ".question" if has_question else ":is([data-move], .handover)"
        self.page.locator(f"{table} {offer}").first.wait_for()

    def disconnect(self):
        self.is_online, self.socket = False, None
        self.page.evaluate("dispatchEvent(new Event('offline'))")
        self.page.wait_for_selector(".offline")

    def _connect(self, socket):
        if not self.is_online:
            return
        self.socket = socket
        present = {"is_open": False, "is_held": False, "is_connected": True}
        players = [player | present for player in self.state["players"]]
        company = {"seat": self.state["seat"], "players": players, "has_hints": True}
        company |= {"guests": [], "unready": []} | self.company
        company["is_shared"] = not self.is_passed_round
        socket.on_message(lambda _: socket.send('{"type": "pong"}'))
        socket.send(json.dumps({"type": "company", "company": company}))

    def _hint(self):
        moves = self.state["legal_moves"]
        options = [{"move": move, "points": -123.4, "cost": 0} for move in moves[:13]]
        chances = {"chance": 40, "against": 60}
        reason = {"card": "QS", "best": "10♠", "other": "10♥"} | chances
        sentence = {"code": "reason.still_out", "params": reason}
        return {
            "seq": self.state["seq"],
            "best": moves[0],
            "close": moves[1:13],
            "options": options,
            "reason": sentence,
            "idea": sentence,
            "cards": [],
            "principle": None,
        }

    def _state(self, phase, seats):
        others, size = range(1, seats), len(DECK) // seats
        hand = [DECK[(4 + place * 11) % len(DECK)] for place in range(size)]
        is_tricks = phase in ("tricks", "handover")
        deal = self.real["deal"] | {
            "phase": "tricks" if is_tricks else phase,
            "contract": CONTRACTS.get(phase, "salad"),
            "unused": [self.contracts] * seats,
            "hand_size": size,
            "cards_left": [size] * seats,
            "owed": [0] * seats,
            "points": [-240 * is_tricks] * seats,
            "taken": [SALAD * is_tricks] * seats,
        }
        doubles = ["pass", *(f"double:{seat}" for seat in others)]
        moves = {
            "contract": [f"contract:{contract}" for contract in self.contracts],
            "rank": [f"rank:{rank}" for rank in RANKS],
            "trumps": [f"trumps:{suit}" for suit in "SHCD"],
            "doubling": doubles,
        }.get(phase, hand[::2])
        if phase in ("doubling", "tricks", "layout"):
            deal["doubles"] = list(permutations(range(seats), 2))[::-1][:10] + [(0, 1)] * (
                seats > 3
            )
        if is_tricks:
            spare = [card for card in DECK if card not in hand][::-4]
            plays = [{"seat": seat, "card": spare[seat]} for seat in others]
            last = {"plays": plays, "winner": 1, "points": 0}
            deal["tricks"] = {
                "current": plays,
                "heading": spare[1],
                "last": last,
                "won": [3] * seats,
            }
        if phase == "layout":
            rows = [
                {"suit": s, "ranks": RANKS, "laid": laid, "open": ends} for s, laid, ends in MAT
            ]
            deal["layout"] = {"rows": rows, "out": [], "after_ace": True}
            hand[:2] = ["5S", "KC"]
            hand, moves = list(dict.fromkeys(hand)), ["5S", "KC", "pass"]
        state = self.real | {
            "seq": self.state["seq"] + 1,
            "players": [{"name": NAMES[seat % len(NAMES)], "bot": None} for seat in range(seats)],
            "totals": [-1280] * seats,
            "hand": hand,
            "legal_moves": moves,
            "last_choice": 0,
            "bots": "ready",
            "deal": deal,
        }
        if phase == "handover":
            state |= {"seat": None, "hand": [], "legal_moves": [], "turn": 1, "passes_to": 1}
        return state


def _answering(reply):
    return lambda route: route.fulfill(json=reply())
