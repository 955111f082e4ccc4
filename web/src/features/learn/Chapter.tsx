import type { RefObject } from "preact";
import { useLayoutEffect, useState } from "preact/hooks";
import type { LessonChapter, LessonFrame, Message, RulesPage } from "../../backend";
import { Fan } from "../../shared/cards/Fan";
import { describe, t } from "../../shared/i18n";
import { King, type Mood } from "../../shared/look/King";
import { pace } from "../../shared/settings";
import { Button } from "../../shared/ui";
import { contractOf } from "../rules/words";
import { nameOf } from "../scores/words";
import { Centre } from "../table/felt/Centre";
import { handLength, MOST_SEATS_IN_A_ROW, seatsByEdge } from "../table/felt/geometry";
import { Seat } from "../table/felt/Seat";
import { useFocus } from "../table/play/focus";
import { Hand } from "../table/play/Hand";
import { useSingleTaps } from "../table/play/input";
import { usePick } from "../table/play/usePick";
import type { Scene } from "../table/playback/director";
import { noteDeparture } from "../table/playback/motion";
import { soundFor } from "../table/playback/sounds";
import { announcement } from "../table/words";
import { LessonBar, titleOf } from "./LessonBar";
import { Scores } from "./Scores";
import { isAboutCalls, sceneOf } from "./scene";

type Kind = LessonFrame["kind"];

/** How long the frames last that pass by themselves: slower than a game, to be followed. */
const PAUSES: Partial<Record<Kind, number>> = { deal: 600, move: 700, collect: 500 };
const MOODS: Partial<Record<Kind, Mood>> = { praise: "laughing", retry: "surprised" };
/** Where there is room, no card covers another. */
const APART = 1.12;

interface ChapterProps {
  page: RulesPage;
  chapter: LessonChapter;
  number: number;
  start: number;
  /** At a frame that waits for the learner. */
  onPause(frame: number): void;
  onChapter(number: number): void;
  onEnd(): void;
}

export function Chapter(props: ChapterProps) {
  const { page, chapter, number, start, onPause, onChapter, onEnd } = props;
  const { frames, chapters } = chapter;
  const [at, setAt] = useState(start < frames.length ? start : 0);
  const [refused, setRefused] = useState<{ reason: Message; at: number } | null>(null);
  const frame = frames[at] as LessonFrame;
  const scene = sceneOf(chapter, number, frame, page);
  const { table } = scene;
  const pause = PAUSES[frame.kind];

  const go = (to: number | null | undefined) => {
    const next = frames[to ?? -1];
    if (!next) return onEnd();
    if (next.mover !== null && next.move) {
      noteDeparture(next.mover, next.move);
      soundFor({ kind: "move", seat: next.mover, move: next.move }, scene);
    }
    setRefused(null);
    setAt(to ?? 0);
  };
  // At once, or a quick tap on to the next chapter would be undone by it.
  useLayoutEffect(() => {
    if (pause === undefined) return void onPause(at);
    const timer = setTimeout(() => go(frame.next), pause * pace());
    return () => clearTimeout(timer);
  }, [at]);
  const { pick, choose } = usePick(
    scene,
    false,
    (move) => move in frame.answers && go(frame.answers[move]),
    (reason) => scene.isReady && setRefused({ reason, at }),
  );
  const main = useFocus(String(at));
  usePointing(main, frame.cards);
  useSingleTaps();

  const refusal = refused?.at === at ? refused.reason : null;
  const said = pick
    ? t("prompt.confirm", { card: pick.card })
    : refusal
      ? describe(refusal)
      : sentence(frame, scene);
  const mood = refusal ? "surprised" : (MOODS[frame.kind] ?? "winking");
  const title = chapters[number];
  const isCall = isAboutCalls(title);
  const seatAt = (seat: number) => <Seat key={seat} scene={scene} seat={seat} />;
  return (
    <div class="room" style={{ "--pace": pace() }}>
      <main ref={main} class="table learning" tabIndex={-1} data-kind={frame.kind} data-at={at}>
        <LessonBar {...{ page, chapters, number, onChapter }} deal={table.deal} />
        <div class="felt" data-crowded={table.players.length - 1 > MOST_SEATS_IN_A_ROW}>
          <div class="places" style={{ "--others": table.players.length - 1 }}>
            {Object.entries(seatsByEdge(table)).map(
              ([edge, seats]) =>
                seats.length > 0 && (
                  <div key={edge} class={`edge ${edge}`} style={{ "--count": seats.length }}>
                    {seats.map(seatAt)}
                  </div>
                ),
            )}
            {frame.kind === "title" && title ? (
              <div class="centre">
                <p class="notice paper">
                  <Fan cards={contractOf(page, title.contract)?.picture ?? []} />
                  <strong>{titleOf(page, title)}</strong>
                </p>
              </div>
            ) : isCall && frame.turn === null ? (
              <div class="centre">
                <Scores table={table} />
              </div>
            ) : (
              <Centre scene={scene} page={page} picked={pick?.card ?? null} onPlay={choose} />
            )}
          </div>
        </div>
        <div class="near" data-length={handLength(table.deal.hand_size)}>
          <div class="king-says">
            <King key={mood} mood={mood} />
            <p class="speech" role="status" aria-busy={!said}>
              <span key={said} class={said ? "" : "waiting"}>
                {said ?? t("learn.watch")}
              </span>
            </p>
          </div>
          <div class="own">
            {seatAt(0)}
            {pause === undefined && !scene.isReady && (
              <div class="prompt">
                <Button
                  class="primary"
                  icon={frame.kind === "retry" ? "again" : "next"}
                  data-action="continue"
                  onClick={() => go(frame.next)}
                >
                  {t(frame.kind === "retry" ? "learn.again" : "learn.next")}
                </Button>
              </div>
            )}
          </div>
          <Hand
            table={table}
            isReady={scene.isReady}
            pick={pick}
            widestStep={APART}
            onChoose={choose}
          />
        </div>
        <p class="unseen" role="status">
          {frame.mover !== null &&
            frame.move &&
            announcement({ kind: "move", seat: frame.mover, move: frame.move }, scene, page)}
        </p>
      </main>
    </div>
  );
}

function sentence({ say }: LessonFrame, { table }: Scene): string | null {
  if (!say) return null;
  const name = nameOf(table, Number(say.params.seat));
  return describe({ ...say, params: { ...say.params, name } });
}

/** Marks these cards wherever they lie: in the hand, in the trick or on the mat. */
function usePointing(main: RefObject<HTMLElement | null>, cards: string[]): void {
  useLayoutEffect(() => {
    const table = main.current;
    if (!table) return;
    const mark = () => {
      for (const each of table.querySelectorAll<HTMLElement>("[data-card]"))
        each.toggleAttribute("data-shown", cards.includes(each.dataset.card ?? ""));
    };
    const observer = new MutationObserver(mark); // the hand is drawn once it has been measured
    observer.observe(table, { childList: true, subtree: true });
    mark();
    return () => observer.disconnect();
  }, [cards]);
}
