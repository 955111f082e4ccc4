"""The lesson for a beginner, a chapter at a time."""

from collections.abc import Mapping, Sequence
from typing import NotRequired

from typing_extensions import TypedDict

from barbu.features.tables.protocol import DealState, Play, Player
from barbu.learn.chapters import ChapterKind
from barbu.learn.script import FrameKind
from barbu.rules.model import Direction, Winner
from barbu.rules.page import RulesPage
from barbu.service.protocol import Message, Natural, RulesSource, request


@request
class WantedChapter(TypedDict):
    rules: RulesSource
    players: Natural
    chapter: Natural


class ChapterTitle(TypedDict):
    kind: ChapterKind
    contract: str | None


class LessonExhibit(TypedDict):
    """A picture in place of the table. An empty list of `cards` is a trick, face down."""

    cards: Sequence[str] | None
    name: Message
    points: int | None


class LessonFrame(TypedDict):
    """The table as seat 0 sees it. `say` points at `cards`, and its parameter `seat` stands for a
    `name`. `answers` has the frame that each legal move leads to. Any other frame leads to `next`,
    which is null at the chapter's end."""

    kind: FrameKind
    say: Message | None
    cards: Sequence[str]
    exhibits: Sequence[LessonExhibit]
    next: int | None
    answers: Mapping[str, int]
    refusals: Mapping[str, Message]
    turn: int | None
    hand: Sequence[str]
    deal: DealState
    trick: Sequence[Play]
    winner: int | None
    mover: int | None
    move: str | None


class LessonChapter(TypedDict):
    """One chapter. It comes with a `page` if the rules depend on the number of players."""

    chapters: Sequence[ChapterTitle]
    players: Sequence[Player]
    direction: Direction
    winner: Winner
    frames: Sequence[LessonFrame]
    page: NotRequired[RulesPage]
