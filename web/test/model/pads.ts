// Random evenings at a score pad, against a real server. test_random_evenings.py runs it:
// node pads.js URL FIRST_SEED COUNT
import assert from "node:assert/strict";
import { setImmediate as settle } from "node:timers/promises";
import { httpBackend, type NewPad, Refusal } from "../../src/backend";
import { byPlayer, declarerOf, idOf, isSame } from "../../src/features/pad/entries";
import { storedAt } from "../../src/features/pad/sync/edits";
import type { PadBackend } from "../../src/features/pad/sync/writer";
import { dealsPlayed } from "../../src/features/pad/turns";
import { Fixer, shuffled } from "./fixer";
import { Network } from "./network";
import { type Draw, Phone } from "./phone";

const STEPS = 80;
const MOST_ROUNDS = 200;

const contracts = Object.fromEntries([..."abc"].map((id) => [id, { points: { trick: -1 } }]));
const RULES = [
  { contracts, play: [..."abc"], rounds: 8 },
  { contracts, play: [..."abc"], rounds: 2, order: "choice", declarer: "blocks" },
  { contracts, play: [..."abc"], rounds: 2, order: "choice" },
];

const counted = { rows: 0, clashes: 0, refusals: 0 };

function seeded(seed: number): Draw {
  let state = seed * 7919 + 1;
  return (below) => {
    state = (state * 48271) % 2147483647;
    return Math.floor((state / 2147483647) * below);
  };
}

async function openPad(url: string, body: NewPad) {
  const backend = httpBackend(url);
  const { id: pad_id, token } = await backend.openPad({ body });
  const writing: PadBackend = {
    readPad: backend.readPad,
    writeRow: (request) => backend.writeRow({ ...request, token }),
    undoRow: (request) => backend.undoRow({ ...request, token }),
    changePad: (request) => backend.changePad({ ...request, token }),
  };
  return { ...writing, read: () => backend.readPad({ pad_id }) };
}

type Server = Awaited<ReturnType<typeof openPad>>;

async function evening(url: string, seed: number): Promise<void> {
  const draw = seeded(seed);
  const players = ["Ann", "Bob", "Cat", "Dan"];
  const server = await openPad(url, { rules: RULES[seed % 3], players });
  const blank = await server.read();
  const count = seed % 4 ? 2 : 1;
  const phones = Array.from({ length: count }, () => new Phone(blank, new Network(server), draw));
  for (let step = 0; step < STEPS; step++) {
    await act(phones[draw(count)] as Phone, server, draw);
    await settle();
    for (const phone of phones) checkDeclarers(phone);
  }

  await calm(phones, server);
  for (const phone of phones) checkCards(phone);
  for (const fault of phones.flatMap(({ network }) => network.faults)) throw fault;
  for (let round = 0; phones.some(({ writer }) => writer.waiting.length); round++) {
    assert.ok(round < MOST_ROUNDS, "the cards never go");
    phones[draw(count)]?.answerCard();
    await calm(phones, server);
  }
  checkRows(phones);
}

async function act(phone: Phone, server: Server, draw: Draw): Promise<void> {
  const { network } = phone;
  const byUser = (action: () => void) => () => (phone.timeOut ?? action)();
  const saving = (open: () => void, undoes = false) =>
    byUser(() => {
      if (!phone.form) open();
      if (draw(4)) phone.save(undoes);
      if (draw(3)) phone.timeOut?.();
    });
  const weighted: [number, () => unknown][] = [
    [7, saving(() => phone.openNext())],
    [5, saving(() => phone.openOld())],
    [2, saving(() => phone.openOld(), true)],
    [3, byUser(() => phone.form || phone.answerCard())],
    [16, () => network.advance()],
    [3, () => network.lose()],
    [2, () => network.deliverLate()],
    [2, () => void phone.writer.flush()],
    [3, async () => phone.pushes.push(await server.read())],
    [4, () => phone.pushes.splice(0, 1).map((pad) => phone.writer.receive(pad))],
    [2, () => Object.assign(network, { isDown: !draw(3) })],
    [1, async () => phone.reload(await server.read())],
    [1, () => reorder(server, draw)],
    [6, byUser(() => phone.form || phone.fix())],
  ];
  const actions = weighted.flatMap(([weight, action]) => Array(weight).fill(action));
  await actions[draw(actions.length)]();
}

/** A third person changes the order: from the start, or from the next deal on. */
async function reorder(server: Server, draw: Draw): Promise<void> {
  const pad = await server.read();
  const players = shuffled(draw).map((id) => ({ id, name: `${id}` }));
  const moved_at = draw(2) && dealsPlayed(pad, []);
  await server
    .changePad({ pad_id: pad.id, body: { players, moved_at, rev: pad.rev } })
    .catch((error) => {
      if (!(error instanceof Refusal) || error.reason.code !== "entry.picked_again") throw error;
    });
}

/** Lets the network work until nothing more happens. */
async function calm(phones: Phone[], server: Server): Promise<void> {
  for (let round = 0, rev = -1; ; round++) {
    assert.ok(round < MOST_ROUNDS, "the phones never stop writing");
    const pad = await server.read();
    const isQuiet = phones.every(({ network }) => !network.open.length && !network.late.length);
    if (pad.rev === rev && isQuiet) return;
    rev = pad.rev;
    for (const { network, writer } of phones) {
      network.isDown = false;
      writer.receive(pad);
      for (let n = 0; n < MOST_ROUNDS && (await settle(true)) && network.open.length; n++) {
        await network.advance();
      }
      while (network.late.length) await network.deliverLate();
    }
  }
}

/** Once people have moved, a new deal that waits stays with the declarer that it was entered for. */
function checkDeclarers({ pad, writer, meant, overruled }: Phone): void {
  for (const { row, entry } of pad.seatings.length ? writer.waiting : []) {
    const isNew = overruled.every((each) => each.row !== row || !each.entry);
    const own = meant.get(row);
    if (!isNew || !own || own.isLeft) continue;
    assert.equal(declarerOf(byPlayer(pad, entry)), declarerOf(own.entry), `${row} changed hands`);
  }
}

/** Whatever still waits is what its writer meant, and says why it waits. */
function checkCards(phone: Phone): void {
  const { waiting } = phone.writer;
  for (const { row, entry, state } of waiting) {
    assert.notEqual(state, "due", `row ${row} is stuck`);
    assert.ok(isSame(byPlayer(phone.pad, entry), phone.meant.get(row)?.entry ?? null), `${row}`);
    counted.clashes += Number(state === "clash");
    counted.refusals += Number(state === "refused");
  }
  assert.notEqual(waiting[0]?.state, "behind");
}

/** Each row is what somebody last meant, and nobody's word gave way unseen. */
function checkRows(phones: Phone[]): void {
  const { pad } = phones[0] as Phone;
  const rows = new Set([...pad.deals.map(idOf), ...phones.flatMap((p) => [...p.meant.keys()])]);
  for (const row of rows) {
    const stored = storedAt(pad, row);
    const meant = phones.map((phone) => phone.meant.get(row));
    const story = JSON.stringify({ row, stored, meant });
    const isMeant = meant.some((each) => each && isSame(each.entry, stored));
    assert.ok(isMeant || (!stored && meant.includes(undefined)), `nobody meant it: ${story}`);
    phones.forEach((phone, n) => {
      assert.deepEqual(phone.pad, pad);
      const own = meant[n];
      if (!own || isSame(own.entry, stored) || (own.isLeft && meant[1 - n])) return;
      const seen = phones[1 - n]?.overruled ?? [];
      const wasSeen = seen.some((each) => each.row === row && isSame(each.entry, own.entry));
      assert.ok(wasSeen, `phone ${n} was overruled unseen: ${story}`);
    });
    counted.rows += Number(stored !== null);
  }
}

const [url = "", first, count] = process.argv.slice(2);
for (let seed = Number(first); seed < Number(first) + Number(count); seed++) {
  await evening(url, seed).catch((error) => {
    console.error(`seed ${seed}: ${error.message}`);
    process.exitCode = 1;
  });
}
console.log(JSON.stringify({ ...counted, fix_clashes: Fixer.clashes }));
