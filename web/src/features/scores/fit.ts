// Keeps the names over a table's columns whole.

const isCut = (element: Element) => element.scrollWidth > element.clientWidth;

/** If a name has no room, it sets them all narrower, or else on their side, as on paper. */
export function turnLongNames(table: HTMLTableElement): void {
  const isAnyCut = () => [...table.querySelectorAll("thead .name")].some(isCut);
  table.classList.remove("snug", "turned");
  if (!isAnyCut()) return;
  table.classList.add("snug");
  if (isAnyCut()) table.classList.replace("snug", "turned");
}

/** Fits a board to its frame now, and whenever the frame's width changes. Gives how to stop. */
export function keepFitted(frame: HTMLElement, table: HTMLTableElement): () => void {
  const fit = () => {
    turnLongNames(table);
    // A heading cannot stick to the top of the page from inside a frame that scrolls.
    frame.classList.toggle("scrolls", table.offsetWidth > frame.clientWidth + 1);
  };
  let [width, request] = [frame.clientWidth, 0];
  const observer = new ResizeObserver(() => {
    if (frame.clientWidth !== width) request = requestAnimationFrame(fit);
    width = frame.clientWidth;
  });
  observer.observe(frame);
  fit();
  return () => {
    observer.disconnect();
    cancelAnimationFrame(request);
  };
}
