import type { ChapterTitle, LessonChapter, LessonFrame } from "../../backend";
import { isCard } from "../../shared/cards/notation";
import { ownName } from "../../shared/settings";
import type { Scene, ShownTable } from "../table/playback/scene";

const UNDEALT = {
  tricks: null,
  layout: null,
  cards_left: [],
  points: [],
  doubles: [],
  by_suit: [],
};

export const isAboutCalls = (title?: ChapterTitle): boolean =>
  title?.kind === "choice" || title?.kind === "doubling";

export function sceneOf(
  chapter: LessonChapter,
  number: number,
  frame: LessonFrame,
): Scene<ShownTable> {
  const { kind, winner, mover, move } = frame;
  // The declarer's flag is shown only in the chapters that explain it.
  const deal = isAboutCalls(chapter.chapters[number])
    ? frame.deal
    : { ...frame.deal, declarer: -1 };
  const isTitle = kind === "title";
  return {
    table: {
      seq: chapter.frames.indexOf(frame),
      seat: 0,
      order: "choice",
      turn: isTitle ? null : frame.turn,
      hand: isTitle ? [] : frame.hand,
      legal_moves: Object.keys(frame.answers),
      refusals: frame.refusals,
      forced: null,
      deal: isTitle ? { ...deal, ...UNDEALT } : deal,
      players: chapter.players.map((player) =>
        player.bot ? player : { ...player, name: ownName() },
      ),
      direction: chapter.direction,
      winner: chapter.winner,
      totals: [],
      winners: [],
      cut: [],
      first_card: null,
    },
    trick: frame.trick,
    calls: mover !== null && move && !isCard(move) ? { [mover]: move } : {},
    moment:
      winner === null ? null : { kind: kind === "collect" ? kind : "trick", winner, points: 0 },
    isReady: kind === "ask",
    playsItself: null,
    problem: null,
  };
}
