"""Finds, by the pixels of two screenshots, the capitals whose accents are cut off."""

import base64

# Takes the accent off each capital in sight, and notes how much ink that takes away.
_STRIP = """() => {
  const canvas = document.createElement("canvas").getContext("2d");
  const inkOf = (letter) => {
    canvas.clearRect(0, 0, 300, 150);
    canvas.fillText(letter, 20, 110);
    const { data } = canvas.getImageData(0, 0, 300, 150);
    return data.reduce((sum, value, place) => sum + (place % 4 === 3) * value / 255, 0);
  };
  const walker = document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT);
  const changes = [];
  self.capitals = [];
  while (walker.nextNode()) {
    const node = walker.currentNode, element = node.parentElement;
    for (const { 0: letter, index } of node.data.matchAll(/[ÁÀÂÉÈÊÍÎÓÔÖŐÚÜŰ]/g)) {
      const range = new Range();
      range.setStart(node, index);
      range.setEnd(node, index + 1);
      const box = range.getBoundingClientRect();
      const onTop = document.elementFromPoint(box.x + box.width / 2, box.y + box.height / 2);
      const isShown = onTop && (element.contains(onTop) || onTop.parentElement.contains(element));
      if (!isShown || element.closest(".unseen, svg, option") || box.top < 4) continue;
      if (element.closest(".turned .name")) continue;
      const style = getComputedStyle(element);
      canvas.font = `${style.fontWeight} ${style.fontSize} ${style.fontFamily}`;
      const ink = inkOf(letter) - inkOf(letter.normalize("NFD")[0]);
      const colour = style.color.match(/[\\d.]+/g).map(Number);
      const area = [box.x - 1, box.top - box.height / 4, box.width + 2, box.height * 0.6];
      capitals.push({ text: node.data, area, ink, colour });
      changes.push([node, node.data, index]);
    }
  }
  for (const [node, , index] of changes) {
    node.replaceData(index, 1, node.data[index].normalize("NFD")[0]);
  }
  self.putAccentsBack = () => changes.forEach(([node, text]) => { node.data = text; });
  return capitals.length;
}"""

_COMPARE = """async (pictures) => {
  putAccentsBack();
  const [one, other] = await Promise.all(pictures.map(async (picture) => {
    const bytes = Uint8Array.from(atob(picture), (each) => each.charCodeAt(0));
    const bitmap = await createImageBitmap(new Blob([bytes]));
    const canvas = new OffscreenCanvas(bitmap.width, bitmap.height).getContext("2d");
    canvas.drawImage(bitmap, 0, 0);
    return canvas;
  }));
  return capitals.filter(({ area, ink, colour }) => {
    const [drawn, bare] = [one, other].map((canvas) => canvas.getImageData(...area).data);
    let seen = 0;
    for (let green = 1; green < drawn.length; green += 4) {
      const contrast = Math.max(Math.abs(colour[1] - bare[green]), 60);
      seen += Math.abs(drawn[green] - bare[green]) / contrast;
    }
    return seen < ink / 2;
  }).map(({ text }) => text);
}"""


def lost_accents(page):
    """Gives how many accented capitals are in sight, and the texts in which one does not show."""
    page.evaluate("document.fonts.ready")
    pictures = [page.screenshot(animations="disabled")]
    count = page.evaluate(_STRIP)
    pictures.append(page.screenshot(animations="disabled"))
    return count, page.evaluate(_COMPARE, [base64.b64encode(each).decode() for each in pictures])
