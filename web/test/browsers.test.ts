// The oldest browsers that the docs name. The bundler rewrites newer syntax, but adds no feature.
import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { test } from "node:test";

const NAMES = ["Chrome", "Firefox", "Safari"];

/** Recent features that have no fallback, with the first version of each browser, from MDN. */
const FEATURES: [RegExp, number[]][] = [
  [/color-mix\(/, [111, 113, 16.2]],
  [/:has\(/, [105, 121, 15.4]],
  [/\.(toSorted|toSpliced|toReversed)\(/, [110, 115, 16]],
  [/[cC]ompressionStream\(/, [80, 113, 16.4]],
  [/light-dark\(/, [123, 120, 17.5]],
  [/\bpopover(target)?=|Popover\(/i, [114, 125, 17]],
  [/(Object|Map)\.groupBy\(/, [117, 119, 17.4]],
  [/Promise\.withResolvers/, [119, 121, 17.4]],
  [/AbortSignal\.any\(/, [116, 124, 17.4]],
  [/Array\.fromAsync\(/, [121, 115, 16.4]],
  [/URL\.canParse\(/, [120, 115, 17]],
];

const text = (path: string) => readFileSync(path, "utf8");
const versionsIn = (path: string) =>
  NAMES.map((name) => Number(new RegExp(`${name} ?(\\d+(\\.\\d)?)`, "i").exec(text(path))?.[1]));

test("the docs and the bundler name the oldest browsers that have every feature in use", () => {
  const source = readdirSync("src", { recursive: true, encoding: "utf8" })
    .filter((path) => /\.(tsx?|css)$/.test(path))
    .map((path) => text(`src/${path}`))
    .join("\n");
  const used = FEATURES.filter(([pattern]) => pattern.test(source));
  const needed = NAMES.map((_, place) => Math.max(...used.map(([, first]) => first[place] ?? 0)));
  for (const path of ["../README.md", "../docs/play/README.md", "build/build.js"]) {
    assert.deepEqual(versionsIn(path), needed, path);
  }
});
