// Games that are finished on this device join their player's history on the server, as copies.
import { signal } from "@preact/signals";
import {
  backend,
  copyTable,
  eraseMistakesOnDevice,
  eraseOnDevice,
  type ListedPad,
  mayHaveGamesOnDevice,
  padsOnDevice,
  python,
  Refusal,
  tablesOnDevice,
} from "../backend";
import { hasServer } from "./site";
import { SavedStore } from "./store";

type Kind = "table" | "pad";
type Finished = Omit<ListedPad, "token"> & { kind: Kind };

interface Copy {
  kind: Kind;
  /** The copy's id on the server, or null if there is none and is not to be one. */
  id: string | null;
  played_at: number;
}

/** tests/fixtures/browser/browser-v3.json holds the stored shape. */
const saved = new SavedStore<{ sent: Record<string, Copy>; unwanted: Copy[] }>("barbu.history", {
  sent: {},
  unwanted: [],
});

let sending = Promise.resolve();
let isErasing = false;
/** Goes up when games are erased, so that a list on the screen can be read again. */
export const erasures = signal(0);

/** Sends the games that the server has no copy of. What fails is tried again at the next call. */
export function sendFinishedGames(): Promise<void> {
  if (hasServer) sending = sending.then(sendAll).catch(() => {});
  return sending;
}

/** Erases one of this device's games, and its copy too. Gives the function that restores both. */
export async function eraseGame(id: string) {
  const restore = await eraseOnDevice(id);
  const dropCopy = () => {
    const { [id]: copy, ...sent } = saved.value.sent;
    if (copy) saved.value = { sent, unwanted: [...saved.value.unwanted, copy] };
  };
  dropCopy();
  sending = sending.then(dropCopy); // a copy may be on its way just now
  void sendFinishedGames();
  return restore && (() => restore().then(() => void sendFinishedGames()));
}

/** Whether this copy is waiting for a network to be removed, and so is not to be listed. */
export const isUnwanted = (id: string) => saved.value.unwanted.some((copy) => copy.id === id);

/** Erases the games that were finished here, once their player has been deleted. */
export async function eraseFinishedGames(): Promise<void> {
  isErasing = true;
  const games = await finishedHere().finally(() => (isErasing = false));
  saved.value = { sent: {}, unwanted: [] };
  for (const game of games) note(game, null); // in case erasing fails
  for (const { id } of games) await eraseGame(id);
  if (mayHaveGamesOnDevice()) await eraseMistakesOnDevice();
  erasures.value += 1;
}

const forget = (kind: Kind, id: string) =>
  kind === "table" ? backend.forgetTable({ table_id: id }) : backend.forgetPad({ pad_id: id });

function note({ id: origin, kind, played_at }: Finished, id: string | null): void {
  saved.patch({ sent: { ...saved.value.sent, [origin]: { kind, id, played_at } } });
}

async function finishedHere(): Promise<Finished[]> {
  if (!mayHaveGamesOnDevice()) return [];
  const tables = (await tablesOnDevice()).filter(({ occasion }) => occasion !== "practice");
  return [
    ...tables.map((game): Finished => ({ ...game, kind: "table" })),
    ...(await padsOnDevice()).map((game): Finished => ({ ...game, kind: "pad" })),
  ].filter(({ winners }) => winners.length > 0);
}

async function sendAll(): Promise<void> {
  for (const { kind, id } of saved.value.unwanted) {
    if (id) await forget(kind, id);
    saved.patch({ unwanted: saved.value.unwanted.filter((copy) => copy.id !== id) });
  }
  if (python.value !== "running") return; // starting it would cover the page
  const isDue = ({ id, played_at }: Finished) =>
    !isErasing && saved.value.sent[id]?.played_at !== played_at;
  const due = (await finishedHere()).filter(isDue).sort((a, b) => b.played_at - a.played_at);
  if (due.length) await backend.readPlayer(); // so that no game is replayed for want of a network
  for (const game of due) {
    try {
      if (isDue(game)) note(game, await (game.kind === "table" ? sendTable : sendPad)(game));
    } catch (error) {
      // A game that can never be sent does not stop the others.
      if (!(error instanceof Refusal) || ![404, 410, 413, 422].includes(error.status)) throw error;
      note(game, saved.value.sent[game.id]?.id ?? null);
    }
  }
}

async function sendTable({ id, played_at }: Finished): Promise<string> {
  const body = new Blob([JSON.stringify({ ...(await copyTable(id)), played_at })]);
  const copy = await backend.addFinishedTable({ origin: id, body });
  await backend.restoreTable({ table_id: copy.id }); // it may have been removed with its original
  return copy.id;
}

async function sendPad({ id, played_at }: Finished): Promise<string> {
  const body = { ...(await backend.copyPad({ pad_id: id })), played_at };
  return (await backend.addFinishedPad({ origin: id, body })).id;
}
