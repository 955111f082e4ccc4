// Cuts the twelve court figures out of svg-cards, leaving its frames, pips and letters behind.
import { copyFile, mkdir, readFile, writeFile } from "node:fs/promises";
import { optimize } from "svgo";

const SOURCE = "node_modules/svg-cards";
const RANKS = { jack: "J", queen: "Q", king: "K" };
const SUITS = { spade: "S", heart: "H", diamond: "D", club: "C" };
const CREDIT =
  "Figure from SVG-cards, (C) David Bellot and Huub de Beer, LGPL-2.1 (see LICENSE.txt). " +
  "Changed: frame, pips and letters removed, paths simplified.";

const target = (node) => node.attributes?.["xlink:href"]?.slice(1) ?? "";
const isFigure = (node) => /^(jack|queen|king)_\d$/.test(target(node));
const isSash = (node) => node.children?.some((child) => child.name === "circle");

function findById(node, id) {
  if (node.attributes?.id === id) return node;
  return node.children?.map((child) => findById(child, id)).find(Boolean);
}

function keepOnly(cardId) {
  const enter = (root) => {
    const svg = root.children.find((node) => node.name === "svg");
    const card = findById(svg, cardId);
    card.children = card.children.filter((node) => isFigure(node) || isSash(node));
    const half = findById(svg, target(card.children.find(isFigure)));
    svg.children = [{ type: "element", name: "defs", attributes: {}, children: [half] }, card];
  };
  return { name: "keepOnly", fn: () => ({ root: { enter } }) };
}

export async function writeCourts(folder) {
  const deck = await readFile(`${SOURCE}/svg-cards.svg`, "utf8");
  await mkdir(folder);
  for (const [suitName, suit] of Object.entries(SUITS)) {
    for (const [rankName, rank] of Object.entries(RANKS)) {
      const alone = optimize(deck, { plugins: [keepOnly(`${suitName}_${rankName}`)] }).data;
      const small = optimize(alone, { floatPrecision: 1, plugins: [SIMPLIFY] }).data;
      await writeFile(`${folder}/${rank}${suit}.svg`, `<!-- ${CREDIT} -->${small}`);
    }
  }
  await copyFile(`${SOURCE}/LICENSE`, `${folder}/LICENSE.txt`);
  await copyFile(`${SOURCE}/AUTHORS`, `${folder}/AUTHORS.txt`);
}

// Transforms keep their precision: rounding a rotation would shift a figure's lower half.
const SIMPLIFY = { name: "preset-default", params: { overrides: { convertTransform: false } } };
