"""The terminal game at an online table."""

from __future__ import annotations

import sys
from typing import Any

import typer

from barbu.cli.online.client import Client
from barbu.cli.online.feed import Event
from barbu.cli.online.keyboard import Keyboard
from barbu.cli.online.player import Player
from barbu.cli.terminal.parsing import COMMANDS, folded, is_yes, read_command, read_typed
from barbu.coach.words import move_in_words
from barbu.engine.claims import CLAIM, claim_of
from barbu.engine.deal import refusal
from barbu.engine.moves import PASS
from barbu.engine.phases import is_after_ace
from barbu.engine.view import View
from barbu.errors import BarbuError, IllegalMove, printable
from barbu.locales import Translator

_TABLE_COMMANDS = ("say", "start", "no")


class PersonPlayer(Player):
    def __init__(self, client: Client, say: Translator) -> None:
        super().__init__(client, say)
        self._keyboard = Keyboard(self.inbox.put)
        self._is_live = sys.stdin.isatty()  # lines from a pipe are read only at a turn
        self._shown: tuple[int, View] | None = None  # the turn that is on the screen
        self._is_prompting = False
        self._early: list[str | None] = []  # from a pipe, for a turn that has passed meanwhile
        self._asked: int | None = None  # the `seq` of the take-back that was last announced
        self._may_start = False

    def run(self) -> int:
        self._help()
        self._keyboard.start()
        return super().run()

    def step(self) -> None:
        if self._is_live:
            self._keyboard.ask()
        super().step()

    def tell_move(self, before: View, after: View) -> None:
        self.screen.show(*self.screen.news(before, after))

    def take_turn(self, view: View) -> None:
        if view.legal_moves == (PASS,) and not is_after_ace(view.phase):
            return self.play(PASS)
        if self._shown != (self.seq, view):
            self._shown = self.seq, view
            self.screen.offer(view)
        if not self._is_prompting:
            self._is_prompting = True
            print(f"{self.names[view.seat or 0]}> ", end="", flush=True)
        if self._early:
            return self._read(self._early.pop())
        return self._keyboard.ask()

    def hear(self, event: Event) -> None:
        if event["type"] == "typed":
            self._keyboard.is_reading = False
            is_early = not self._is_live and not self.turn
            return self._early.append(event["text"]) if is_early else self._read(event["text"])
        if self._is_prompting and self._is_news(event):
            self._is_prompting = False
            print()
        super().hear(event)
        return self._announce(event["company"]) if event["type"] == "company" else None

    def _is_news(self, event: Event) -> bool:
        """Says whether an event may print something. Somebody who comes or goes does not."""
        if event["type"] != "company":
            return True
        return bool(event["company"]["take_back"]) or self.is_reseated(event["company"])

    def _announce(self, company: dict[str, Any]) -> None:
        """Says what the table now wants of this person, besides a move."""
        say, asked = self.say, company["take_back"]
        if asked and asked["seq"] != self._asked and self.view:
            if self.seat in asked["awaited"]:
                move = say.say(move_in_words(self.view, asked["move"], self.names))
                asks = say("take_back.asks.move", name=self.names[asked["seat"]], move=move)
                answer = say("join.answer", yes=say("terminal.yes"), no=say("join.commands.no"))
                silence = say("take_back.silence", count=round(asked["seconds"]))
                self.screen.show(f"{asks} {answer} {silence}", style="bold")
            else:
                names = [self.names[seat] for seat in asked["awaited"]]
                count = round(asked["seconds"])
                self.screen.show(say("take_back.awaiting", names=names, count=count))
        self._asked = asked["seq"] if asked else None
        may_start = not self.view and (company["host"] == self.seat or company["is_host_away"])
        if may_start and not self._may_start:
            self.screen.show(say("join.may_start", command=say("join.commands.start")))
        self._may_start = may_start

    def _read(self, text: str | None) -> None:
        if text is None:
            raise EOFError
        self._is_prompting = False
        if not self._is_live:
            print(printable(text))
        try:
            if not self._ask_the_table(text):
                self._obey(text)
        except BarbuError as error:
            if error.code == "move.not_held":
                error = IllegalMove("terminal.not_held", **error.params)
            self.complain(error)

    def _ask_the_table(self, text: str) -> bool:
        """Does what only an online table offers, and says whether the text was such a thing."""
        word, _, rest = text.partition(" ")
        spelt = {
            name: (name, folded(self.say(f"join.commands.{name}"))) for name in _TABLE_COMMANDS
        }
        asked = self.company.get("take_back")
        if word.startswith("/") and folded(word) in spelt["say"]:
            self.client.table("POST", "/chat", text=rest)
        elif not self.view and folded(text) in spelt["start"]:
            self.client.table("POST", "/start", bots="strong")
        elif asked and ((agrees := is_yes(text, self.say)) or folded(text) in (*spelt["no"], "n")):
            self.client.table("POST", "/take-back/answer", seq=asked["seq"], agree=agrees)
        else:
            return False
        return True

    def _obey(self, text: str) -> None:
        turn, view = self.turn, self.view
        meant = read_typed(text, turn, self.names, self.say) if turn else None
        match meant or read_command(text, self.say):
            case "help":
                self._help()
            case "quit":
                self._quit()
            case None if not text:
                pass
            case _ if not view:
                raise IllegalMove("table.not_started")
            case "rules":
                self.screen.rules(view.rules, view.player_count)
                self._shown = None
            case "scores":
                self.print_scores(view)
                self._shown = None
            case "undo":
                self._undo()
            case "hint" if turn:
                self.screen.advice(turn, self.client.table("GET", "/hint"))
            case move if move and turn:
                self._play_if_legal(turn, move)
            case _:
                raise IllegalMove("join.lost" if self.is_lost else "join.wait")

    def _play_if_legal(self, view: View, move: str) -> None:
        if move == CLAIM and not claim_of(view):
            raise IllegalMove("claim.not_certain")
        if move != CLAIM and move not in view.legal_moves:
            raise refusal(view, move)
        self.play(move)

    def _undo(self) -> None:
        seq = self.client.table("GET")["last_choice"]
        if seq is None:
            raise IllegalMove("terminal.nothing_to_undo")
        self.client.table("POST", "/take-back", seq=seq)
        self.await_news()

    def _help(self) -> None:
        own = [self.say(f"terminal.commands.{name}") for name in COMMANDS]
        commands = ", ".join([*own, f"/{self.say('join.commands.say')} …"])
        self.screen.show(self.say("terminal.help", commands=commands), style="dim")

    def _quit(self) -> None:
        if not self.leave():
            raise EOFError
        self.screen.show(self.say("join.held" if self.view else "join.left"))
        raise typer.Exit
