// What the device makes of a host's answers, and of storage that fails.
import assert from "node:assert/strict";
import { createHash } from "node:crypto";
import { type TestContext, test } from "node:test";
import { fetchFile } from "../src/backend/device/fetching";
import { get } from "../src/backend/device/rows";

const CONTENT = "as it was built";
const LISTED: [number, string] = [
  CONTENT.length,
  `sha256-${createHash("sha256").update(CONTENT).digest("base64")}`,
];

type Answer = number | string;

/** The host gives these answers in turn, and then the last for good: a status, or a file. */
async function outcome(t: TestContext, file: string, ...answers: Answer[]) {
  t.mock.method(globalThis, "setTimeout", (then: () => void) => then());
  t.mock.method(globalThis, "fetch", async (_: string, { integrity }: RequestInit) => {
    const answer = (answers.length > 1 ? answers.shift() : answers[0]) as Answer;
    if (answer === 0 || (integrity && answer !== CONTENT)) throw new TypeError("Failed to fetch");
    if (typeof answer === "number") return new Response("", { status: answer });
    const type = answer.startsWith("<html") ? "text/html" : "application/octet-stream";
    return new Response(answer, { headers: { "Content-Type": type } });
  });
  return fetchFile("/", file, LISTED)
    .then(
      (response) => response.text(),
      ({ reason }) => [reason.code, ...Object.values(reason.params)].join(" "),
    )
    .finally(() => t.mock.restoreAll());
}

test("a file comes although the host is busy for a moment", async (t) => {
  assert.equal(await outcome(t, "a.bin", 503, CONTENT), CONTENT);
  assert.equal(await outcome(t, "a.bin", 0, 429, 502, CONTENT), CONTENT);
});

test("a file that cannot be had is named, with the cause", async (t) => {
  assert.equal(await outcome(t, "a.bin", 0), "device.not_fetched a.bin");
  assert.equal(await outcome(t, "a.bin", 503), "device.host_busy a.bin 503");
  assert.equal(await outcome(t, "a.bin", 404), "device.file_missing a.bin 404");
  assert.equal(await outcome(t, "a.png", "<html>Sign in"), "device.file_is_page a.png");
});

test("a host may change a picture, but no code or data", async (t) => {
  for (const file of ["icon.png", "KH.svg", "LICENSE.txt", "assets/manifest.json"]) {
    assert.equal(await outcome(t, file, "smaller"), "smaller");
  }
  for (const file of ["a.js", "a.css", "a.bin", "presets.json"]) {
    assert.equal(await outcome(t, file, "as it was bUilt"), `device.file_changed ${file}`);
  }
});

test("the browser's settings are blamed only when they forbid storage", async () => {
  const codeFor = (name: string, localStorage: () => unknown = () => ({})) => {
    const open = () => {
      throw new DOMException("", name);
    };
    Object.assign(globalThis, { indexedDB: { open } });
    Object.defineProperty(globalThis, "localStorage", { get: localStorage, configurable: true });
    return get("key").catch((error) => error.message);
  };
  const forbidden = () => {
    throw new DOMException("", "SecurityError");
  };
  assert.equal(await codeFor("UnknownError"), "device.lost");
  assert.equal(await codeFor("UnknownError", forbidden), "device.blocked");
  assert.equal(await codeFor("SecurityError"), "device.blocked");
  assert.equal(await codeFor("QuotaExceededError"), "device.full");
  assert.equal(await codeFor("VersionError"), "device.newer_games");
});
