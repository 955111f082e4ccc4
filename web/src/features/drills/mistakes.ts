// A game is reviewed where it is kept, and a finished one on both sides. So a mistake may be on the
// server, on this device, or on both under one key.
import { type Backend, backend, type Drill, deviceBackend, playsOnDevice } from "../../backend";
import { language } from "../../shared/i18n";
import { hasServer } from "../../shared/site";

export interface Mistake {
  key: string;
  /** The seconds until it is asked again, or Infinity once it is learnt. */
  dueIn: number;
  keepers: Backend[];
}

/** Gives the results of the calls that succeed, and fails only if all of them do. */
async function fromAny<T>(calls: Promise<T>[]): Promise<T[]> {
  const settled = await Promise.allSettled(calls);
  const results = settled.flatMap((each) => (each.status === "fulfilled" ? [each.value] : []));
  return results.length ? results : Promise.all(calls);
}

/** Lists the soonest first. Of two times the later counts, as one side may have missed an answer. */
export async function listMistakes(): Promise<Mistake[]> {
  const keepers = [...(playsOnDevice() ? [deviceBackend] : []), ...(hasServer ? [backend] : [])];
  const lists = await fromAny(
    keepers.map(async (keeper) => (await keeper.listMistakes()).map((own) => ({ keeper, ...own }))),
  );
  const byKey = new Map<string, Mistake>();
  for (const { keeper, key, due_in } of lists.flat()) {
    const known = byKey.get(key);
    const dueIn = Math.max(due_in ?? Infinity, known?.dueIn ?? 0);
    byKey.set(key, { key, dueIn, keepers: [...(known?.keepers ?? []), keeper] });
  }
  return [...byKey.values()].sort((a, b) => a.dueIn - b.dueIn || 0);
}

export const readMistake = ({ key, keepers: [keeper = backend] }: Mistake): Promise<Drill> =>
  keeper.readMistake({ key, lang: language() });

/** Gives the seconds until it comes back. */
export async function answerMistake({ key, keepers }: Mistake, move: string): Promise<number> {
  const after = await fromAny(keepers.map((each) => each.answerMistake({ key, body: { move } })));
  return Math.max(...after.map(({ due_in }) => due_in ?? Infinity));
}
