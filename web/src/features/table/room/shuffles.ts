// Keeps each deal's hash as the server gave it before play, to check the cards against afterwards.
import { backend, checkVersionAndThrow, type Position } from "../../../backend";
import { SavedStore } from "../../../shared/store";

const TABLES_KEPT = 20;

type Seen = Record<number, { commitment: string; seat: number | null; hand: string[] }>;

const commitments = new SavedStore<{ tables: [id: string, seen: Seen][] }>("barbu.shuffles", {
  tables: [],
});

const seenAt = (id: string): Seen =>
  commitments.value.tables.find(([each]) => each === id)?.[1] ?? {};

export function noteCommitment(
  id: string,
  { deal, commitment, seat, hand, is_over }: Position,
): void {
  if (!commitment || is_over || seenAt(id)[deal.index]) return;
  const seen = { ...seenAt(id), [deal.index]: { commitment, seat, hand } };
  const others = commitments.value.tables.filter(([each]) => each !== id);
  commitments.value = { tables: [[id, seen], ...others.slice(0, TABLES_KEPT - 1)] };
}

export type Verdict = "kept" | "broken" | "unseen";

/** Gives a verdict for each finished deal. */
export async function checkShuffles(id: string): Promise<Verdict[]> {
  // The browser's own SHA-256 is withheld from plain HTTP, which is what a home network has.
  const [{ sha256 }, { bytesToHex }, shuffles] = await Promise.all([
    import("@noble/hashes/sha2.js").catch(checkVersionAndThrow),
    import("@noble/hashes/utils.js").catch(checkVersionAndThrow),
    backend.readShuffles({ table_id: id }),
  ]);
  return shuffles.map(({ salt, hands }, index) => {
    const seen = seenAt(id)[index];
    if (!seen) return "unseen";
    const text = [salt, ...hands.map((hand) => hand.join(" "))].join("|");
    const isSame = bytesToHex(sha256(new TextEncoder().encode(text))) === seen.commitment;
    const wasDealt = seen.hand.every((card) => hands[seen.seat ?? 0]?.includes(card));
    return isSame && wasDealt ? "kept" : "broken";
  });
}
