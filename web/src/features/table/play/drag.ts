const SLIP_PX = 10;
/** A card counts as out of the hand once it is above it, and has risen this far. */
const RISE_PX = 40;
const FLICK = { rise: 28, pxPerMs: 0.45, ms: 100 };

/** Plays a card that is dragged or flicked out of the hand. Call it as the pointer goes down. */
export function followDrag(start: PointerEvent, onThrow: () => void): void {
  const button = start.currentTarget as HTMLElement;
  if (!start.isPrimary || start.button !== 0) return;
  const handTop = button.parentElement?.getBoundingClientRect().top ?? 0;
  const listening = new AbortController();
  const trail = [start];
  let isDragging = false;

  const move = (event: PointerEvent) => {
    const [across, down] = [event.clientX - start.clientX, event.clientY - start.clientY];
    trail.push(event);
    isDragging ||= Math.hypot(across, down) > SLIP_PX;
    if (!isDragging) return;
    button.dataset.dragged = "";
    button.style.transform = `translate(${across}px, ${down}px)`;
  };
  const isThrown = (end: PointerEvent) => {
    const rise = start.clientY - end.clientY;
    const recent = trail.find(({ timeStamp }) => end.timeStamp - timeStamp < FLICK.ms) ?? end;
    const speed = (recent.clientY - end.clientY) / (end.timeStamp - recent.timeStamp || 1);
    return (
      (rise > RISE_PX && end.clientY < handTop) || (rise > FLICK.rise && speed > FLICK.pxPerMs)
    );
  };
  const finish = (end: PointerEvent) => {
    listening.abort();
    if (!isDragging) return;
    swallowClick();
    delete button.dataset.dragged;
    button.style.transform = "";
    if (end.type === "pointerup" && isThrown(end)) onThrow();
  };
  const listen = (type: "pointermove" | "pointerup" | "pointercancel", then: typeof move) =>
    addEventListener(type, (event) => event.pointerId === start.pointerId && then(event), {
      signal: listening.signal,
    });
  // Chrome takes a flick for the start of a scroll, and would drop the next tap to stop it.
  button.addEventListener("touchmove", (event) => isDragging && event.preventDefault(), {
    signal: listening.signal,
  });
  listen("pointermove", move);
  listen("pointerup", finish);
  listen("pointercancel", finish);
}

/** The click that ends a drag is no tap. Not every drag ends in one, so the next press ends the wait. */
function swallowClick(): void {
  const listening = new AbortController();
  const options = { capture: true, signal: listening.signal };
  addEventListener("pointerdown", () => listening.abort(), options);
  addEventListener(
    "click",
    (event) => {
      listening.abort();
      if (event.detail) event.stopPropagation();
    },
    options,
  );
}
