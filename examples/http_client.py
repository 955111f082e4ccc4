"""Plays one seat over HTTP, with the standard library only. Start `barbu`, then:

python examples/http_client.py                 # opens a table against three bots
python examples/http_client.py --table ID      # takes an open seat; ID ends the invitation's link
"""

import argparse
import json
import random
import sys
import time
from http import HTTPStatus
from typing import Any
from urllib.error import HTTPError
from urllib.parse import quote
from urllib.request import Request, urlopen

POLL_SECONDS = 0.05


def choose(state: dict[str, Any]) -> str:
    """Your strategy goes here. docs/develop/http.md says what is in the state."""
    moves: list[str] = state["legal_moves"]
    return random.choice(moves)


def call(url: str, body: object = None, token: str | None = None) -> Any:
    """A GET, or with a body a POST. Waits out a rate limit."""
    headers = {"Content-Type": "application/json"}
    if token:
        headers["Authorization"] = f"Bearer {token}"
    request = Request(url, None if body is None else json.dumps(body).encode(), headers)
    while True:
        try:
            with urlopen(request, timeout=30) as reply:
                return json.load(reply)
        except HTTPError as refusal:
            if refusal.code != HTTPStatus.TOO_MANY_REQUESTS:
                raise
            time.sleep(float(refusal.headers.get("Retry-After", 1)))


def play(table_url: str, token: str) -> Any:
    """Moves whenever it is our turn, and returns the last state."""
    state = call(table_url, token=token)
    while not state["is_over"]:
        if state["legal_moves"]:
            try:
                move = {"seq": state["seq"], "move": choose(state)}
                state = call(f"{table_url}/moves", move, token)
                continue
            except HTTPError as refusal:
                # 409: the table has moved on, as after a take-back, so look again.
                if refusal.code != HTTPStatus.CONFLICT:
                    raise
        time.sleep(POLL_SECONDS)
        state = call(table_url, token=token)
    return state


def main() -> None:
    parser = argparse.ArgumentParser(description="Play one seat of a Barbu table.")
    parser.add_argument("--url", default="http://127.0.0.1:8732", help="the server")
    parser.add_argument("--name", default="Robot")
    parser.add_argument("--table", help="the id of a table to join")
    parser.add_argument("--rules", default="dujardin", help="for a new table: a preset's id")
    parser.add_argument("--bots", default="casual,casual,casual", help="for a new table")
    options = parser.parse_args()

    tables = f"{options.url.rstrip('/')}/api/tables"
    if options.table:
        table_id = quote(options.table, safe="")
        ticket = call(f"{tables}/{table_id}/seats", {"name": options.name})
    else:
        seats = ["me", *options.bots.split(",")]
        ticket = call(tables, {"rules": options.rules, "name": options.name, "seats": seats})
        table_id = ticket["id"]
    print(f"Playing at table {table_id}", flush=True)
    state = play(f"{tables}/{table_id}", ticket["token"])
    for player, total in zip(state["players"], state["totals"], strict=True):
        print(f"{total:6}  {player['name']}")


if __name__ == "__main__":
    try:
        main()
    except HTTPError as refusal:
        is_json = refusal.headers.get_content_type() == "application/json"
        sys.exit(f"Refused: {json.load(refusal).get('detail') if is_json else refusal}")
    except (OSError, ValueError) as error:
        sys.exit(f"No answer from a Barbu server: {error}")
