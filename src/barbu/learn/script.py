"""A chapter as pictures of the table, each with at most one sentence, and what follows each."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field, replace
from typing import Literal, NamedTuple

from barbu.engine.deal import Deal
from barbu.engine.moves import simplest_moves
from barbu.engine.tricks import Trick, TrickPlay
from barbu.locales import Message

LEARNER = 0

# `title`, `tell`, `praise` and `retry` wait to be read, and `ask` for a move. The rest go by.
# A `title` shows its exhibits, or else the chapter, in place of the cards.
FrameKind = Literal["title", "tell", "praise", "retry", "ask", "deal", "move", "collect"]


class Exhibit(NamedTuple):
    """Something to look at, with its name. An empty list of `cards` is a trick, face down."""

    cards: Sequence[str] | None
    name: Message
    points: int | None = None


@dataclass(slots=True)
class Frame:
    kind: FrameKind
    deal: Deal
    since: Deal  # what was taken before this position is no part of the lesson
    number: int  # of the deal, in this chapter
    say: Message | None = None
    cards: Sequence[str] = ()  # those that it points at
    trick: Trick | None = None  # a whole one, still on the table
    next: int | None = None  # none at the chapter's end
    answers: dict[str, int] = field(default_factory=dict)
    exhibits: Sequence[Exhibit] = ()


def tricks_of(deal: Deal) -> tuple[Trick, ...]:
    return deal.phase.done if isinstance(deal.phase, TrickPlay) else ()


class Script:
    """Writes frames in the order of telling. `deal` is the position on the table."""

    def __init__(self, deal: Deal) -> None:
        self.frames: list[Frame] = []
        self.deal = self._since = deal
        self._trick: Trick | None = None
        self._number = 0
        self._has_forked = False  # the position depends on which right answer was given
        self._ends: list[Frame] = []  # those that lead to whatever is written next

    def begin(self, deal: Deal) -> None:
        """Starts on other cards, with nothing taken yet."""
        self.skip_to(deal)
        self._since = deal
        self._number += 1

    def skip_to(self, deal: Deal) -> None:
        self.deal, self._trick, self._has_forked = deal, None, False

    def add(self, kind: FrameKind, say: Message | None = None, cards: Sequence[str] = ()) -> Frame:
        kind = "title" if kind == "tell" and self._has_forked else kind
        frame = Frame(kind, self.deal, self._since, self._number, say, cards, self._trick)
        for end in self._ends:
            end.next = len(self.frames)
        self.frames.append(frame)
        self._ends = [frame]
        return frame

    def show(self, say: Message, exhibits: Sequence[Exhibit]) -> None:
        self.add("title", say).exhibits = exhibits

    def play(self, moves: Iterable[str]) -> None:
        for move in moves:
            self._collect()
            before, self.deal = self.deal, self.deal.play(move)
            if len(tricks_of(self.deal)) > len(tricks_of(before)):
                self._trick = tricks_of(self.deal)[-1]
            self.add("move")

    def ask(
        self,
        say: Message,
        answer: Callable[[str], object],
        cards: Sequence[str] = (),
        hint: Sequence[str] = (),
    ) -> None:
        """Asks for a move, and has `answer` write what comes of each.

        If that ends in a `retry`, the question is put again, pointing at `hint`.
        """
        self._collect()
        question = self.add("ask", say, cards)
        ends: list[Frame] = []
        for move in simplest_moves(question.deal.legal_moves):
            self.skip_to(question.deal)
            self._ends = []
            question.answers[move] = len(self.frames)
            answer(move)
            ends += self._ends
        if retries := [end for end in ends if end.kind == "retry"]:
            for end in retries:
                end.next = len(self.frames)
            self.frames.append(replace(question, cards=hint or cards))
        self._ends = [end for end in ends if end.kind != "retry"]
        last = self._ends[-1]
        self.deal, self._trick = last.deal, last.trick
        self._has_forked = len(self._ends) > 1

    def _collect(self) -> None:
        if self._trick:
            self.add("collect")
            self._trick = None
