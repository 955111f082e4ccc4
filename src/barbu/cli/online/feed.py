"""Keeps a table's socket open, in a thread of its own, and hands on what it hears."""

from __future__ import annotations

import json
import random
import threading
from collections.abc import Callable
from contextlib import suppress
from typing import Any

from websockets.exceptions import ConnectionClosed, WebSocketException
from websockets.sync.client import ClientConnection

from barbu.cli.online.client import Client, ServerError, decoded, refusal_from

Event = dict[str, Any]

_FIRST_WAIT, _LONGEST_WAIT = 0.1, 4.0  # seconds between two tries
_CLOSE_CODES = 4000  # a refusal closes the socket with this plus its status


class Feed(threading.Thread):
    """Beside the server's events there are three of its own.

    `known` has the whole game, and comes after every connection and take-back. `lost` says that
    the connection has gone, and is being tried again. `failed` has an `error`, and is the last.
    """

    def __init__(self, client: Client, hand_on: Callable[[Event], None]) -> None:
        super().__init__(daemon=True)
        self._client = client
        self._hand_on = hand_on
        self._socket: ClientConnection | None = None
        self._is_stopped = threading.Event()
        self._wait = _FIRST_WAIT

    def send(self, seq: int, move: str) -> None:
        """A move may get lost. Its `seq` makes it safe to send again."""
        if socket := self._socket:
            with suppress(OSError, WebSocketException):
                socket.send(json.dumps({"seq": seq, "move": move}))

    def stop(self) -> None:
        self._is_stopped.set()
        if socket := self._socket:
            socket.close()

    def run(self) -> None:
        while not self._is_stopped.is_set():
            try:
                self._listen()
            except (OSError, EOFError, WebSocketException):
                self._hand_on({"type": "lost"})
            except Exception as error:
                if not (isinstance(error, ServerError) and error.may_pass):
                    return self._hand_on({"type": "failed", "error": error})
                self._hand_on({"type": "lost", "error": error if error.status else None})
            # After a restart, a server's clients should not all come at the same moment.
            self._is_stopped.wait(self._wait * random.uniform(0.5, 1))
            self._wait = min(2 * self._wait, _LONGEST_WAIT)
        return None

    def _listen(self) -> None:
        with self._client.socket() as self._socket:
            while not self._is_stopped.is_set():
                event = decoded(self._socket.recv())
                if event["type"] == "error":
                    raise refusal_from(event, self._closing_status(self._socket))
                if event["type"] in ("state", "take_back"):
                    undoer = event["seat"] if event["type"] == "take_back" else None
                    known = self._client.table("GET", "/known")
                    event = {**known, "type": "known", "taken_back_by": undoer}
                    self._wait = _FIRST_WAIT
                self._hand_on(event)

    def _closing_status(self, socket: ClientConnection) -> int:
        """Waits for the close that follows an error, whose code has the status."""
        try:
            while True:
                socket.recv(timeout=5)
        except ConnectionClosed as closed:
            return max(closed.rcvd.code - _CLOSE_CODES, 0) if closed.rcvd else 0
