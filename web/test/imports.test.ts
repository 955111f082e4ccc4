// The shape of src/: which folder may import which, and who may know an address.
import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { posix } from "node:path";
import { test } from "node:test";

const NETWORK = /\/api\b|\b(fetch|WebSocket|XMLHttpRequest|EventSource|sendBeacon|httpBackend)\b/;

const sources = readdirSync("src", { recursive: true, encoding: "utf8" })
  .filter((path) => /\.tsx?$/.test(path))
  .map((path) => ({ path: path.replaceAll("\\", "/"), text: readFileSync(`src/${path}`, "utf8") }));

/** The unit that a file belongs to, such as "backend", "shared/ui" or "features/table". */
const partOf = (path: string) => /^(shared\/|features\/)?[^/.]*/.exec(path)?.[0] ?? "";

/** Imports of types count too. */
const imports = sources.flatMap(({ path, text }) =>
  [...text.matchAll(/(?:from |import[ (])"(\.[^"]*)"/g)]
    .map(([, target = ""]) => posix.join(posix.dirname(path), target))
    .map((target) => ({ path, target, from: partOf(path), to: partOf(target) }))
    .filter(({ from, to }) => to && from !== to),
);

function cycleIn(edges: { from: string; to: string }[], trail: string[] = []): string[] | null {
  const last = trail.at(-1);
  const next = last ? edges.filter(({ from }) => from === last) : edges;
  for (const part of new Set(next.map(({ to }) => to))) {
    const cycle = trail.includes(part) ? [...trail, part] : cycleIn(edges, [...trail, part]);
    if (cycle) return cycle;
  }
  return null;
}

test("no folder imports itself by way of others", () => {
  assert.equal(cycleIn(imports)?.join(" → "), undefined);
  assert.ok(
    cycleIn([...imports, { from: "features/scores", to: "features/home" }]),
    "a cycle must be found",
  );
});

test("what is shared imports no feature", () => {
  const upward = imports.filter(
    ({ from, to }) => /^(shared|backend)/.test(from) && !/^(shared|backend)/.test(to),
  );
  assert.deepEqual(upward, []);
});

test("only backend/ knows an address, and it is used through its index", () => {
  const online = sources.filter(({ text }) => NETWORK.test(text.replace(/^\s*\/[/*].*/gm, "")));
  assert.deepEqual([...new Set(online.map(({ path }) => partOf(path)))], ["backend"]);
  assert.deepEqual(
    imports.filter(({ target }) => target.startsWith("backend/")),
    [],
  );
});
