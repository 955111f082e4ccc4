// What is out of sight, covered or too small at the table, with the root font at this size.
async (font) => {
  document.documentElement.style.fontSize = `${font}px`;
  // One frame lays the regions out, and the next has the cards and buttons placed in them.
  for (let frame = 0; frame < 2; frame++) await new Promise(requestAnimationFrame);

  const WORDS = ".bar-title .ellipsis, .choice strong, .choices .button, .prompt, .handover p";
  const faults = [];
  // What is left for screen readers alone is clipped away.
  const isClipped = (element) => getComputedStyle(element).clipPath === "inset(50%)";
  const clipped = [...document.querySelectorAll(".seat-taken, .seat-score, .hint-place")].filter(isClipped);
  const isShown = (element) =>
    !element.closest(".unseen") &&
    element.checkVisibility({ visibilityProperty: true }) &&
    !clipped.some((each) => each.contains(element));
  const all = (css) => [...document.querySelectorAll(css)].filter(isShown);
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
    ".offline, .table-bar, .seat, .centre, .doubles, .tools, .hint-line, .prompt, [data-hand]," +
      " .chat-over-table",
  );
  regions.forEach((region, place) => {
    check(region, isInside(box(region), screen), "is off the screen");
    for (const other of regions.slice(place + 1)) {
      check(region, !overlap(box(region), box(other)), `overlaps ${name(other)}`);
    }
  });

  for (const control of all(".table :is(button, label):not(:disabled)")) {
    // With large text, the choices may scroll.
    if (font > 16 && control.matches(".choices > *")) control.scrollIntoView({ block: "nearest" });
    const { width, height } = box(control);
    // Two players share a whole deck, and a card on the mat is in the hand too.
    const least = control.matches(".mat *") ? 12 : control.matches(".hand *") ? 16 : 30;
    check(control, Math.min(width, height) >= least, `is only ${width} by ${height}`);
    check(control, isInside(box(control), screen), "is off the screen");
    for (const spot of [0.25, 0.5, 0.75]) checkOnTop(control, spot, spot);
  }
  for (const shown of all(`.trick li, .mat, ${font > 16 ? ".choices" : ".choices > *"}`)) {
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
  // Cards, portraits and badges are pictures. All other text follows the reader's setting.
  const PICTURES = ".card, .mat, .avatar, .worth, .badge, .help, .chat-over-table";
  const texts = document.createTreeWalker(document.querySelector(".table"), NodeFilter.SHOW_TEXT);
  while (texts.nextNode()) {
    const { parentElement: element, data } = texts.currentNode;
    if (!data.trim() || element.closest(PICTURES) || !isShown(element)) continue;
    const size = Number.parseFloat(getComputedStyle(element).fontSize);
    check(element, size >= 0.745 * font, `has text of only ${size} px`);
  }
  document.querySelector(".choices")?.scrollTo(0, 0);
  return [...new Set(faults)];
};
