// What is out of sight, covered or too small at the table, with the root font at this size.
async (font) => {
  document.documentElement.style.fontSize = `${font}px`;
  // One frame lays the regions out, and the next has the cards and buttons placed in them.
  for (let frame = 0; frame < 2; frame++) await new Promise(requestAnimationFrame);

  const WORDS = ".bar-title .ellipsis, .choice strong, .choices .button, .prompt, .handover p";
  const faults = [];
  const all = (css) => [...document.querySelectorAll(css)].filter((e) => e.checkVisibility());
  const box = (element) => element.getBoundingClientRect();
  const name = (e) => e.dataset.move ?? e.dataset.card ?? (e.className || e.textContent);
  const screen = new DOMRect(0, 0, innerWidth, innerHeight);
  const isInside = (a, b) =>
    a.left > b.left - 1 && a.right < b.right + 1 && a.top > b.top - 1 && a.bottom < b.bottom + 1;
  const overlap = (a, b) =>
    Math.min(a.right, b.right) - Math.max(a.left, b.left) > 1 &&
    Math.min(a.bottom, b.bottom) - Math.max(a.top, b.top) > 1;
  const check = (element, isFine, fault) => isFine || faults.push(`${name(element)} ${fault}`);
  const checkOnTop = (element, across, down) => {
    const { x, y, width, height } = box(element);
    const top = document.elementFromPoint(x + width * across, y + height * down);
    check(element, element.contains(top), `is under ${top && name(top)}`);
  };

  const { scrollWidth, scrollHeight } = document.documentElement;
  if (scrollWidth > innerWidth || scrollHeight > innerHeight) faults.push("the page scrolls");
  for (const css of [".prompt", "[data-hand]", ".trick, .mat, .choices", ".bar-title"]) {
    if (!all(css).length) faults.push(`${css} is missing`);
  }
  const regions = all(
    ".offline, .table-bar, .seat, .centre, .hint-line, .prompt, [data-hand], .chat-over-table",
  );
  regions.forEach((region, place) => {
    check(region, isInside(box(region), screen), "is off the screen");
    for (const other of regions.slice(place + 1)) {
      check(region, !overlap(box(region), box(other)), `overlaps ${name(other)}`);
    }
  });

  for (const control of all(".table :is(button, label):not(:disabled)")) {
    const { width, height } = box(control);
    // Two players share a whole deck, and a card on the mat is in the hand too.
    const least = control.matches(".hand *, .mat *") ? 16 : 30;
    check(control, Math.min(width, height) >= least, `is only ${width} by ${height}`);
    check(control, isInside(box(control), screen), "is off the screen");
    for (const spot of [0.25, 0.5, 0.75]) checkOnTop(control, spot, spot);
  }
  for (const shown of all(".trick li, .mat, .choices > *")) {
    check(shown, isInside(box(shown), box(shown.closest(".centre"))), "leaves the centre");
  }
  for (const card of all(".trick .played")) {
    check(card, box(card).width >= 22, `is only ${box(card).width} wide`);
    checkOnTop(card, 0.16, 0.3);
  }
  for (const words of all(WORDS)) {
    const isWhole =
      words.scrollWidth <= words.clientWidth + 1 && words.scrollHeight <= words.clientHeight + 3;
    const holder = words.closest(".choice") ?? words;
    check(words, isWhole && isInside(box(words), box(holder)), "is cut short");
  }
  return [...new Set(faults)];
};
