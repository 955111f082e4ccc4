import assert from "node:assert/strict";
import { test } from "node:test";
import { packRules, unpackRules } from "../src/house/link";

test("rules come back from their link", async () => {
  const rules = { extends: "classic", name: "Chez Mémé" };
  assert.deepEqual(await unpackRules(await packRules(rules)), rules);
});

test("a short link that inflates hugely is refused", async () => {
  const link = await packRules({ name: "a".repeat(5_000_000) });
  assert.ok(link.length < 20_000);
  await assert.rejects(unpackRules(link), /house.bad_link/);
});
