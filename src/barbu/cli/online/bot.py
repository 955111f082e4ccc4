"""A bot at an online table. It is asked as in the arena: at every turn, with the seat's `View`."""

from __future__ import annotations

from barbu.bots.faults import BotFault
from barbu.bots.match import Entrant, ask
from barbu.cli.online.client import Client
from barbu.cli.online.player import Player
from barbu.engine.view import View
from barbu.locales import Translator


class BotPlayer(Player):
    def __init__(self, client: Client, say: Translator, entrant: Entrant) -> None:
        super().__init__(client, say)
        self._entrant = entrant

    def take_turn(self, view: View) -> None:
        try:
            self.play(ask(self._entrant, view))
        except BotFault as fault:
            fault.add_note(f"\n{view}\n")
            # The others should not have to wait for a bot that has broken down.
            fault.add_note(self.say("join.held" if self.leave() else "join.stopped"))
            raise

    def tell_move(self, before: View, after: View) -> None:
        """A bot's writer is shown only each deal's heading and result."""
