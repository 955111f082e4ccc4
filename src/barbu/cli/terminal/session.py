"""Plays a game in the terminal: asks each person or bot in turn, and tells the table."""

from __future__ import annotations

import shlex
import sys
from contextlib import suppress
from itertools import pairwise

from rich.text import Text

from barbu.bots.levels import KERNEL_LEVELS, make
from barbu.bots.match import Entrant, ask
from barbu.cli.replay import print_board
from barbu.cli.terminal.parsing import COMMANDS, is_yes, read_command, read_typed
from barbu.cli.terminal.saves import Saved
from barbu.cli.terminal.screen import Screen
from barbu.engine.claims import CLAIM, claim_of
from barbu.engine.deal import positions
from barbu.engine.game import Game, deals_so_far
from barbu.engine.shuffle import shuffle_key
from barbu.errors import BarbuError, IllegalMove, printable
from barbu.features.tables.model.commands import AutoMove, Move
from barbu.features.tables.model.dealing import log_of
from barbu.features.tables.model.decide import decide
from barbu.features.tables.model.events import Agent, TookBack
from barbu.features.tables.model.forced import forced_move
from barbu.features.tables.model.room import Room, Seat
from barbu.features.tables.model.state import Table
from barbu.kernel import loading
from barbu.locales import Translator, capitalised
from barbu.service.people import Person

_INTERRUPTED = 130


class Session:
    def __init__(self, saved: Saved) -> None:
        self._saved = saved
        self._say = Translator(saved.language)
        self._people = [seat for seat, bot in enumerate(saved.seats) if bot is None]
        self._table = _table_of(saved.game, saved.seats, saved.seed)
        alone = self._people[0] if len(self._people) == 1 else None
        self._screen = Screen(self._say, saved.game.players, alone)
        self._news: list[Text] = []
        self._read = dict.fromkeys(self._people, 0)  # how much of the news each person has seen
        self._looking = alone
        if any(level in KERNEL_LEVELS for level in saved.seats):
            self._load_kernel()
        self._bots = {
            seat: Entrant(level, make(level, None if saved.seed is None else saved.seed + seat))
            for seat, level in enumerate(saved.seats)
            if level is not None
        }

    @property
    def _game(self) -> Game:
        return self._table.require_started().game

    def run(self) -> int:
        """Plays the game, and gives the exit status. However it ends, the game is saved."""
        if sys.stdin.isatty():
            with suppress(ImportError):
                import readline  # noqa: F401 - it gives `input` its editing keys
        say, path = self._say, printable(str(self._saved.file))
        self._save()
        self._screen.show(self._game.rules.title(say.language), style="bold")
        self._help()
        try:
            self._recount_deal()
            while (seat := self._game.turn) is not None:
                if bot := self._bots.get(seat):
                    view = self._game.view(seat)
                    move = CLAIM if claim_of(view) else ask(bot, view)
                    by: Agent = "stand_in" if self._saved.has_stand_ins else "bot"
                    self._move(AutoMove(seat, self._table.seq, move, by))
                else:
                    self._ask(seat)
        except (EOFError, KeyboardInterrupt) as stop:
            place = "" if self._saved.is_in_usual_place else f" --save {shlex.quote(path)}"
            print(f"\n{path}\n{say('terminal.saved')}{place}")
            return _INTERRUPTED if isinstance(stop, KeyboardInterrupt) else 0
        finally:
            self._save()
        self._screen.show(*self._news[self._read.get(self._looking or 0, 0) :], "")
        self._scores()
        self._screen.show(say("terminal.record"))
        print(path)
        return 0

    def _save(self) -> None:
        self._saved._replace(game=self._game).write()

    def _move(self, command: Move | AutoMove) -> None:
        before = self._game.deal
        self._table = self._table.after(decide(self._table, command))
        position = self._table.require_started()
        game, ended = position.game, position.ended
        if position.laid_down:
            self._news.append(self._screen.laid_down(before, *position.laid_down))
        else:
            self._news += self._screen.news(before, ended or game.deal)
        if ended:
            self._news += self._screen.result(ended)
            self._news += [] if game.is_over else self._screen.deal_heading(game.deal)

    def _recount_deal(self) -> None:
        steps = list(positions(self._game.deal))
        self._news += self._screen.deal_heading(steps[0])
        for before, after in pairwise(steps):
            self._news += self._screen.news(before, after)

    def _ask(self, seat: int) -> None:
        game, view = self._game, self._game.view(seat)
        can_claim = claim_of(view) is not None
        if not can_claim and (forced := forced_move(self._table.room, game, seat)):
            (move,) = view.legal_moves
            self._news += [] if forced == "pass" else [self._screen.only_card(move)]
            return self._move(Move(Person(str(seat)), self._table.seq, move))
        self._save()
        if seat != self._looking and not self._hand_over(seat):
            return None
        self._screen.show(*self._news[self._read[seat] :])
        self._read[seat] = len(self._news)
        self._screen.offer(view)
        actions = {
            "hint": self._hint,
            "rules": self._rules,
            "scores": self._scores,
            "help": self._help,
            "quit": self._quit,
        }
        while True:
            text = self._input(f"{game.players[seat]}> ")
            try:
                meant = read_typed(text, view, game.players, self._say)
                if meant == CLAIM or meant not in COMMANDS:
                    return self._move(Move(Person(str(seat)), self._table.seq, meant))
                if meant == "undo":
                    return self._undo(seat)
                actions[meant]()
                if meant in ("rules", "scores"):
                    self._screen.offer(view)
            except BarbuError as error:
                if error.code == "move.not_held":
                    error = IllegalMove("terminal.not_held", **error.params)
                self._complain(error)

    def _hand_over(self, seat: int) -> bool:
        """Asks for the keyboard to be passed on. Gives False if the last player takes back."""
        last = self._looking
        if last is not None:
            self._screen.clear()
            self._screen.show(*self._news[self._read[last] :])
        invitation = self._say("terminal.hand_over", name=self._game.players[seat])
        while command := read_command(self._input(f"\n{invitation} "), self._say):
            if command == "quit":
                self._quit()
            if command == "undo" and last is not None:
                try:
                    self._undo(last)
                    return False
                except IllegalMove as error:
                    self._complain(error)
        self._screen.clear()
        self._looking = seat
        return True

    def _complain(self, error: BarbuError) -> None:
        self._screen.show(capitalised(error.describe(self._say.language)), style="red")

    def _input(self, prompt: str) -> str:
        text = input(prompt)
        if not sys.stdin.isatty():
            print(printable(text))
        return text

    def _undo(self, seat: int) -> None:
        position = self._table.require_started()
        seq = position.last_choice(seat)
        if seq is None:
            raise IllegalMove("terminal.nothing_to_undo")
        others = [person for person in self._people if person != seat]
        since = position.game.deal.history[position.choices.index(seq) :]
        if any(mover in others for mover, _ in since):
            yes = self._say("terminal.yes")
            answer = self._input(self._say("terminal.others_agree", yes=yes) + " ")
            if not is_yes(answer, self._say):
                return
        self._table = self._table.after([TookBack(seat, seq)])
        self._news.append(self._screen.about(seat, "said.take_back"))

    def _hint(self) -> None:
        self._load_kernel()
        from barbu.coach.analysis import hint

        view = self._game.view(self._game.turn)
        self._screen.advice(view, hint(view, self._game.players))

    def _rules(self) -> None:
        self._screen.rules(self._game.rules, len(self._game.players))

    def _scores(self) -> None:
        game = self._game
        print_board(game.rules, game.players, game.finished_deals, self._say, self._screen.width)

    def _help(self) -> None:
        commands = ", ".join(self._say(f"terminal.commands.{name}") for name in COMMANDS)
        self._screen.show(self._say("terminal.help", commands=commands), style="dim")

    def _quit(self) -> None:
        raise EOFError

    def _load_kernel(self) -> None:
        if loading.must_compile():
            self._screen.show(self._say("terminal.compiling"), style="dim")
        loading.load()


def _table_of(game: Game, levels: list[str | None], seed: int | None) -> Table:
    """Makes a table for the game. People at one keyboard need no tokens, so seat numbers serve."""
    seats = tuple(
        Seat(name, level, None if level else Person(str(seat)))
        for seat, (name, level) in enumerate(zip(game.players, levels, strict=True))
    )
    people = [seat for seat, level in enumerate(levels) if level is None]
    log = log_of(deals_so_far(game), len(game.deal.history), people)
    return Table(game.rules, Room(seats), shuffle_key(seed)).after(log)
