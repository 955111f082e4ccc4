// A lesson's frame, in the shape that the table's parts draw.

import type { ChapterTitle, LessonChapter, LessonFrame, RulesPage } from "../../backend";
import { isCard } from "../../shared/cards/notation";
import { t } from "../../shared/i18n";
import { typedName } from "../../shared/names";
import { settings } from "../../shared/settings";
import type { Scene } from "../table/playback/director";

export const isAboutCalls = (title?: ChapterTitle): boolean =>
  title?.kind === "choice" || title?.kind === "doubling";

export function sceneOf(
  chapter: LessonChapter,
  number: number,
  frame: LessonFrame,
  page: RulesPage,
): Scene {
  const { kind, winner, mover, move } = frame;
  // The declarer's flag is kept for the chapters that explain it.
  const deal = isAboutCalls(chapter.chapters[number])
    ? frame.deal
    : { ...frame.deal, declarer: -1 };
  const name = typedName(settings.value.name) || t("home.default_name");
  const isTitle = kind === "title";
  const isAsking = kind === "ask";
  return {
    table: {
      id: "lesson",
      rules: page.id,
      direction: chapter.direction,
      winner: chapter.winner,
      order: "fixed",
      play: [],
      deal_count: 1,
      players: chapter.players.map((player) => (player.bot ? player : { ...player, name })),
      occasion: null,
      first_seq: 0,
      cut: [],
      first_card: null,
      is_passed_round: false,
      deals: [],
      seq: chapter.frames.indexOf(frame),
      seat: 0,
      turn: isTitle ? null : frame.turn,
      hand: isTitle ? [] : frame.hand,
      legal_moves: Object.keys(frame.answers),
      refusals: frame.refusals,
      last_choice: null,
      last_choice_move: null,
      passes_to: null,
      totals: [],
      is_over: false,
      winners: [],
      deal: isTitle
        ? {
            ...deal,
            tricks: null,
            layout: null,
            cards_left: [],
            points: [],
            doubles: [],
            by_suit: [],
          }
        : deal,
      commitment: null,
      bots: "ready",
    },
    trick: frame.trick,
    calls: mover !== null && move && !isCard(move) ? { [mover]: move } : {},
    moment:
      winner === null ? null : { kind: kind === "collect" ? kind : "trick", winner, points: 0 },
    isReady: isAsking,
    isForced: false,
    problem: null,
  };
}
