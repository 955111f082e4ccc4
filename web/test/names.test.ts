import assert from "node:assert/strict";
import { test } from "node:test";
import { distinctNames, typedName } from "../src/shared/names";

test("a name in which nothing can be seen counts as left blank", () => {
  for (const blank of ["\u200e", "\u3164", " \ufe0f ", "\u2800"])
    assert.equal(typedName(blank), "");
  assert.equal(typedName(" علی\u200cرضا "), "علی\u200cرضا");
});

test("names that look alike are suggested once", () => {
  const typed = ["Anna B", "", "Anna B\u200e", "anna\u00a0 b", "Béla", "Be\u0301la", "Bela"];
  assert.deepEqual(distinctNames(typed), ["Anna B", "Béla", "Bela"]);
});
