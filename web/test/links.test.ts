import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { asCorrection, fork, withMove } from "../src/features/analysis/lines";
import { rulesOfLink, studyIn, studyPath } from "../src/features/coach/study";
import { originOf, pathFor } from "../src/features/pad/link";
import { pack, unpack } from "../src/shared/packing";

const unpackPad = (text: string) => unpack(text, "pad.send.bad_link");

test("rules come back from their link", async () => {
  const rules = { extends: "classic", name: "Chez Mémé" };
  assert.deepEqual(await unpack(await pack(rules), "house.bad_link"), rules);
});

test("a short link that inflates hugely is refused", async () => {
  const link = await pack({ name: "a".repeat(5_000_000) });
  assert.ok(link.length < 20_000);
  await assert.rejects(unpack(link, "house.bad_link"), /house.bad_link/);
});

test("a pad's link of format 1 opens whole, and one that no server takes is not made", async () => {
  const { link, pad } = JSON.parse(
    readFileSync("../tests/fixtures/browser/pad-link-v1.json", "utf8"),
  );
  assert.deepEqual(await unpackPad(link), pad);
  assert.deepEqual(await unpackPad((await pathFor(pad)).replace("/pad/sent#", "")), pad);
  await assert.rejects(unpackPad(link.slice(0, -9)), /pad.send.bad_link/);
  await assert.rejects(pathFor({ ...pad, rules: "a".repeat(200_000) }), /pad.send.too_large/);
});

test("a pad's link says how its players sat before they moved", async () => {
  const file = readFileSync("../tests/fixtures/browser/pad-link-v1-seatings.json", "utf8");
  const { link, pad } = JSON.parse(file);
  assert.deepEqual(await unpackPad(link), pad);
});

test("a position's link of format 1 opens whole, and is written the same again", async () => {
  const file = readFileSync("../tests/fixtures/browser/position-link-v1.json", "utf8");
  const { link, study, rules } = JSON.parse(file);
  assert.deepEqual(studyIn(link.replace("/analysis", "")), study);
  assert.equal(studyPath(study), link);
  assert.deepEqual(await rulesOfLink(study.rules), rules);
  await assert.rejects(rulesOfLink(study.rules.slice(0, -9)), /analysis.bad_link/);
});

test("trying another move keeps the line that was entered, and a slip of one move goes", () => {
  const played = ["contract:salad", "AS", "2S", "3S", "4S"];
  const study = studyIn(`#rules=classic&moves=${played.join(".")}`);
  assert.ok(study);
  const tried = withMove(withMove(study, 1, "KS"), 1, "QS");
  assert.deepEqual([tried.moves, tried.lines], [["contract:salad", "QS"], [played]]);
  const back = withMove(tried, 1, "AS");
  assert.deepEqual([back.moves, back.lines, back.at], [played, [], 2]);
  assert.equal(fork(played, tried.moves), 1);
});

test("a correction keeps the later moves, and swaps two cards that were mixed up", () => {
  const study = studyIn("#rules=classic&moves=contract:salad.AS.2S.3S.4S");
  assert.ok(study);
  const corrected = asCorrection(withMove(study, 2, "4S"));
  assert.deepEqual(corrected?.moves, ["contract:salad", "AS", "4S", "3S", "2S"]);
  assert.deepEqual([corrected?.lines, asCorrection(study)], [[], undefined]);
});

test("a server's address is taken as people type it", () => {
  const origins = {
    " Barbu.Example.org/ ": "https://barbu.example.org",
    "192.168.1.20:8000": "http://192.168.1.20:8000",
    "localhost:8000/table/abc#x": "http://localhost:8000",
    "salon.local": "http://salon.local",
    "HTTP://barbu.example.org/pad/abc": "http://barbu.example.org",
    "https//10.0.0.2": "https://10.0.0.2",
    "": undefined,
    "chez papa": undefined,
    "me@example.org": undefined,
    "ftp://example.org": undefined,
    "javascript:alert(1)": undefined,
  };
  assert.deepEqual(Object.keys(origins).map(originOf), Object.values(origins));
});
