import "./table.css";
import type { ComponentChildren } from "preact";
import type { RulesPage } from "../../backend";
import { pace } from "../../shared/settings";
import { useDoubleTapGuard } from "../../shared/ui";
import type { Marks } from "../coach/Options";
import { Centre } from "./felt/Centre";
import { Doubles } from "./felt/Doubles";
import { handLength, MOST_SEATS_IN_A_ROW, seatsByEdge, seatsClockwise } from "./felt/geometry";
import { Seat } from "./felt/Seat";
import { useFocus } from "./play/focus";
import { Hand } from "./play/Hand";
import type { Picking } from "./play/usePick";
import type { Scene, ShownTable } from "./playback/scene";

interface TableProps {
  scene: Scene<ShownTable>;
  page: RulesPage;
  picking: Picking;
  marks?: Marks;
  /** A lesson has its own styles, and spreads the hand out. */
  isLesson?: boolean;
  bar: ComponentChildren;
  /** If given, this is shown in place of the trick, the layout or the choices. */
  centre?: ComponentChildren;
  aboveSeat?: ComponentChildren;
  besideSeat: ComponentChildren;
  belowSeat?: ComponentChildren;
  children?: ComponentChildren;
  onSeatTap?(): void;
  onIdleTap?(): void;
}

/** Draws a scene, of a game or of the lesson: the felt, the seats and the reader's hand. */
export function Table(props: TableProps) {
  const { scene, page, picking, marks, isLesson } = props;
  const { table, moment, isReady } = scene;
  const main = useFocus(`${table.seq} ${isReady}`);
  useDoubleTapGuard(mayHaveSlid);
  const [own = 0, ...others] = seatsClockwise(table);
  const seatAt = (seat: number) => (
    <Seat key={seat} scene={scene} seat={seat} onOpen={props.onSeatTap} />
  );
  return (
    // biome-ignore lint/a11y/useKeyWithClickEvents: a pause ends by itself
    <main
      ref={main}
      class={isLesson ? "table learning" : "table"}
      style={{ "--pace": pace() }}
      tabIndex={-1}
      data-seq={table.seq}
      data-ready={isReady}
      onClick={(tap) => isIdle(tap) && props.onIdleTap?.()}
    >
      {props.bar}
      <div class="felt" data-crowded={others.length > MOST_SEATS_IN_A_ROW}>
        <div class="places" style={{ "--others": others.length }}>
          {Object.entries(seatsByEdge(table)).map(
            ([edge, seats]) =>
              seats.length > 0 && (
                <div key={edge} class={`edge ${edge}`} style={{ "--count": seats.length }}>
                  {seats.map(seatAt)}
                </div>
              ),
          )}
          <div class="centre">
            {props.centre || <Centre scene={scene} page={page} marks={marks} {...picking} />}
          </div>
          <Doubles table={table} onOpen={props.onSeatTap} />
        </div>
      </div>
      {props.children}
      <div class="near" data-length={handLength(table.deal.hand_size)}>
        {props.aboveSeat}
        <div class="own">
          {seatAt(own)}
          {props.besideSeat}
        </div>
        {props.belowSeat}
        <Hand
          table={moment?.kind === "cut" ? { ...table, hand: [] } : table}
          isReady={isReady}
          marks={marks}
          isSpread={isLesson}
          {...picking}
        />
      </div>
    </main>
  );
}

/** Whether a tap fell on the felt, or on anything else that does nothing by itself. */
const isIdle = ({ target }: MouseEvent): boolean =>
  !(target as Element).closest("button, a, label, input, .chat-over-table");

/**
 * By the second tap of a double tap, another card or button may have slid under the finger.
 * Only a switch, a picked card and the felt are tapped twice on purpose.
 */
function mayHaveSlid(tap: MouseEvent): boolean {
  const target = tap.target as Element;
  return !target.closest("label, .picked") && !(target.closest(".table") && isIdle(tap));
}
