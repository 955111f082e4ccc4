"""The lesson for a beginner. Nothing of it is stored, and it needs no kernel."""

from __future__ import annotations

from barbu.bots.levels import BOT_NAMES
from barbu.features.lessons.protocol import LessonChapter, LessonFrame, WantedChapter
from barbu.features.rules.given import read_given_rules
from barbu.features.tables.live.deal_view import deal_state, refusals
from barbu.features.tables.model.portraits import for_bots
from barbu.features.tables.protocol import Player
from barbu.learn.chapters import chapters_of, teach
from barbu.learn.script import LEARNER, Frame, tricks_of
from barbu.refusals import NotFoundError
from barbu.rules.model import Rules
from barbu.rules.page import rules_page
from barbu.rules.setup import set_up
from barbu.service.app import HEAVY, Caller
from barbu.service.protocol import Language, message_of
from barbu.service.use_case import use_case


@use_case("POST /lessons", cookie="ignored", runs="device first")
async def read_lesson(caller: Caller, body: WantedChapter, lang: Language = "en") -> LessonChapter:
    caller.spend("requests", HEAVY)
    rules = await read_given_rules(caller, body["rules"])
    return await caller.app.off_loop(_chapter, rules, body["players"], body["chapter"], lang)


def _chapter(rules: Rules, player_count: int, number: int, language: str) -> LessonChapter:
    setup = set_up(rules, player_count)
    chapters = chapters_of(setup.rules)
    if number >= len(chapters):
        raise NotFoundError("learn.no_chapter")
    is_scored = chapters[number].kind != "basics"
    frames = teach(setup, number, language)
    faces = for_bots(BOT_NAMES[: len(frames[0].deal.hands) - 1], ())
    bots = [Player(name=name, bot="casual", portrait=card) for name, card in faces.items()]
    chapter: LessonChapter = {
        "chapters": [{"kind": kind, "contract": contract} for kind, contract in chapters],
        "players": [Player(name="", bot=None, portrait=None), *bots],
        "direction": rules.direction,
        "winner": rules.winner,
        "frames": [_frame(frame, is_scored) for frame in frames],
    }
    if rules.with_players:
        chapter["page"] = rules_page(rules, language, player_count)
    return chapter


def _frame(frame: Frame, is_scored: bool) -> LessonFrame:
    view, seats = frame.deal.view(LEARNER), range(len(frame.deal.hands))
    state, is_asking = deal_state(view), frame.kind == "ask"
    scores = zip(frame.deal.scores, frame.since.scores, strict=True)
    state["points"] = [now - before if is_scored else 0 for now, before in scores]
    state["index"], state["hand_size"] = frame.number, len(frame.since.hands[LEARNER])
    state["taken"] = [[] for _ in seats]
    trick = []
    if tricks := state["tricks"]:
        winners = [each.winner for each in tricks_of(frame.deal)[len(tricks_of(frame.since)) :]]
        trick = list(
            tricks["last"]["plays"] if frame.trick and tricks["last"] else tricks["current"]
        )
        tricks["won"], tricks["last"] = [winners.count(seat) for seat in seats], None
    mover, move = frame.deal.history[-1] if frame.kind == "move" else (None, None)
    return {
        "kind": frame.kind,
        "say": message_of(frame.say) if frame.say else None,
        "cards": frame.cards,
        "exhibits": [
            {"cards": cards, "name": message_of(name), "points": points}
            for cards, name, points in frame.exhibits
        ],
        "next": frame.next,
        "answers": frame.answers,
        "refusals": refusals(view) if is_asking else {},
        "turn": frame.deal.turn,
        "hand": view.hand,
        "deal": state,
        "trick": trick,
        "winner": frame.trick.winner if frame.trick else None,
        "mover": mover,
        "move": move,
    }
