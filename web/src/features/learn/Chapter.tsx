import { useLayoutEffect, useState } from "preact/hooks";
import type { LessonChapter, LessonFrame, Message, RulesPage } from "../../backend";
import { describe, t } from "../../shared/i18n";
import { King, type Mood } from "../../shared/look/King";
import { pace } from "../../shared/settings";
import { Button } from "../../shared/ui";
import { contractOf } from "../rules/words";
import { nameOf } from "../scores/words";
import { Notice } from "../table/felt/Centre";
import { usePick } from "../table/play/usePick";
import { noteDeparture } from "../table/playback/motion";
import type { ShownTable } from "../table/playback/scene";
import { soundFor } from "../table/playback/sounds";
import { Table } from "../table/Table";
import { moveInWords } from "../table/words";
import { Exhibits } from "./Exhibits";
import { LessonBar, titleOf } from "./LessonBar";
import { Scores } from "./Scores";
import { isAboutCalls, sceneOf } from "./scene";

type Kind = LessonFrame["kind"];

/** These frames pass by themselves, more slowly than in a game so that a beginner can follow. */
const PAUSES: Partial<Record<Kind, number>> = { deal: 600, move: 700, collect: 500 };
const MOODS: Partial<Record<Kind, Mood>> = { praise: "laughing", retry: "surprised" };

interface ChapterProps {
  page: RulesPage;
  chapter: LessonChapter;
  number: number;
  start: number;
  /** Is called at each frame that waits for the learner. */
  onPause(frame: number): void;
  onChapter(number: number): void;
  onEnd(): void;
}

export function Chapter(props: ChapterProps) {
  const { page, chapter, number, start, onPause, onChapter, onEnd } = props;
  const { frames, chapters } = chapter;
  const [at, setAt] = useState(start < frames.length ? start : 0);
  const [refusal, setRefusal] = useState<Message | null>(null);
  const frame = frames[at] as LessonFrame;
  const scene = sceneOf(chapter, number, frame);
  const { table } = scene;
  const pause = PAUSES[frame.kind];

  const go = (to: number | null | undefined) => {
    const next = frames[to ?? -1];
    if (!next) return onEnd();
    if (next.mover !== null && next.move) {
      noteDeparture(next.mover, next.move);
      soundFor({ kind: "move", seat: next.mover, move: next.move }, table);
    }
    setRefusal(null);
    setAt(to ?? 0);
  };
  // A later effect could undo a quick tap on to the next chapter.
  useLayoutEffect(() => {
    if (pause === undefined) return void onPause(at);
    const timer = setTimeout(() => go(frame.next), pause * pace());
    return () => clearTimeout(timer);
  }, [at]);
  const picking = usePick(
    scene,
    false,
    (move) => move in frame.answers && go(frame.answers[move]),
    (reason) => scene.isReady && setRefusal(reason),
  );

  const said = picking.pick
    ? t("prompt.confirm", { card: picking.pick.card })
    : refusal
      ? describe(refusal)
      : sentence(frame, table);
  const mood = refusal ? "surprised" : (MOODS[frame.kind] ?? "winking");
  const king = (
    <div class="king-says">
      <King key={mood} mood={mood} />
      <p class="speech" data-kind={frame.kind} role="status" aria-busy={!said}>
        <span key={said} class={said ? "" : "waiting"}>
          {said ?? t("learn.watch")}
        </span>
      </p>
    </div>
  );
  const onward = pause === undefined && !scene.isReady && (
    <Button
      class="primary"
      icon={frame.kind === "retry" ? "again" : "next"}
      data-action="continue"
      onClick={() => go(frame.next)}
    >
      {t(frame.kind === "retry" ? "learn.again" : "learn.next")}
    </Button>
  );
  const title = chapters[number];
  const centre =
    frame.exhibits.length > 0 ? (
      <Exhibits exhibits={frame.exhibits} winner={chapter.winner} />
    ) : frame.kind === "title" && title ? (
      <Notice
        cards={contractOf(page, title.contract)?.picture ?? []}
        title={titleOf(page, title)}
      />
    ) : (
      isAboutCalls(title) && frame.turn === null && <Scores table={table} />
    );
  return (
    <div class="room">
      <Table
        isLesson
        {...{ scene, page, picking, centre }}
        marks={{ cards: frame.cards, options: [] }}
        bar={<LessonBar {...{ page, chapters, number, onChapter }} deal={table.deal} />}
        aboveSeat={king}
        besideSeat={onward}
      >
        <p class="unseen" role="status">
          {frame.mover !== null && frame.move && moveInWords(table, frame.mover, frame.move)}
        </p>
      </Table>
    </div>
  );
}

function sentence({ say }: LessonFrame, table: ShownTable): string | null {
  if (!say) return null;
  const name = nameOf(table, Number(say.params.seat));
  return describe({ ...say, params: { ...say.params, name } });
}
