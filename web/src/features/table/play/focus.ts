import type { RefObject } from "preact";
import { useEffect, useRef } from "preact/hooks";
import { useLatest, useListener } from "../../../shared/ui";

const OFFERS = ".choices :enabled, .hand [data-move], .prompt button, .near [data-action]";
const ELSEWHERE = "dialog, .side-board, .chat-over-table";
const STEPS: Record<string, number> = { ArrowLeft: -1, ArrowUp: -1, ArrowRight: 1, ArrowDown: 1 };

// Until the first touch or key, a device with a mouse is taken to have a keyboard too.
let isKeyboardInUse = matchMedia("(pointer: fine)").matches;
addEventListener("keydown", () => (isKeyboardInUse = true), true);
addEventListener("pointerdown", () => (isKeyboardInUse = false), true);

let isReturning = false;

/** Has the focus go to the game once the open dialog closes, and not to the button that opened it. */
export function returnFocusToPlay(): void {
  isReturning = true;
}

const all = (table: HTMLElement, css: string) => [...table.querySelectorAll<HTMLElement>(css)];

/** Prefers a move to an answer in the prompt, which a key pressed in haste must not give. */
function firstOffer(table: HTMLElement): HTMLElement | undefined {
  const moves = all(table, OFFERS).filter((offer) => offer.matches("[data-move], [data-action]"));
  const shown = moves.find((move) => move.matches(".learning [data-pointed]"));
  return shown ?? moves.find((move) => !move.closest(".prompt")) ?? moves[0];
}

function steer(table: HTMLElement, event: KeyboardEvent): void {
  const active = event.target as HTMLElement;
  // When a key repeats, the focus may have moved on to another card.
  if (event.repeat && event.key === "Enter") {
    event.preventDefault();
    return;
  }
  const hasModifier = event.altKey || event.ctrlKey || event.metaKey;
  if (hasModifier || active.closest(ELSEWHERE)) return;
  if (event.key === "Enter" && active.matches(".choices input")) active.click();
  if (event.key === "Enter" && active.matches("body, h1, main")) {
    event.preventDefault();
    firstOffer(table)?.focus();
  }
  const cards = all(table, ".hand button");
  const isInHand = cards.includes(active);
  if (isInHand && (event.key === "Home" || event.key === "End")) {
    event.preventDefault();
    cards.at(event.key === "Home" ? 0 : -1)?.focus();
  }
  const step = STEPS[event.key];
  if (!step) return;
  const isSideways = event.key === "ArrowLeft" || event.key === "ArrowRight";
  const offers = all(table, OFFERS);
  const stops = (isInHand && isSideways) || !offers.length ? cards : offers;
  const place = stops.indexOf(active);
  const next =
    place < 0 ? (firstOffer(table) ?? stops[0]) : stops.at((place + step) % stops.length);
  if (next) event.preventDefault();
  next?.focus();
}

/** Keeps the focus on a move, and steers it by the keys. `situation` changes with each new offer. */
export function useFocus(situation: string): RefObject<HTMLElement | null> {
  const ref = useRef<HTMLElement>(null);
  const offered = useRef("");
  const now = useLatest(situation);
  useListener("keydown", (event) => ref.current && steer(ref.current, event));
  useEffect(() => {
    const table = ref.current;
    if (!table) return;
    const settle = () => {
      const active = document.activeElement ?? document.body;
      if (document.querySelector("dialog[open]") || active.closest(ELSEWHERE)) return;
      const offer = isKeyboardInUse ? firstOffer(table) : undefined;
      const isLost = isReturning || active.matches("body, :disabled");
      isReturning = false;
      const isIdle = isLost || active.matches("h1, main");
      const isNew = offered.current !== now.current && !active.closest(".table-bar");
      if (offer) offered.current = now.current;
      if (offer && (isIdle || isNew)) offer.focus({ preventScroll: true });
      else if (isLost) table.focus({ preventScroll: true });
    };
    // A control that goes away takes the focus with it, and no event says so.
    const observer = new MutationObserver(settle);
    const attributeFilter = ["data-move", "data-ready", "disabled", "open"];
    observer.observe(document.body, { childList: true, subtree: true, attributeFilter });
    settle();
    return () => observer.disconnect();
  }, []);
  return ref;
}
