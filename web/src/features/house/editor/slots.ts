import {
  type ContractKind,
  type Draft,
  type DraftContract,
  kindOf,
  mapValues,
  type Slot,
  toggled,
} from "../draft";

type ContractKeys = Partial<DraftContract>;

function freeId(draft: Draft): string {
  const taken = draft.contracts.map(({ id }) => id);
  let number = 1;
  while (taken.includes(`own_${number}`)) number++;
  return `own_${number}`;
}

/** Adds a contract with points to start from, so that it can be played at once. */
export function withNewContract(draft: Draft, kind: ContractKind, name: string): Draft {
  const id = freeId(draft);
  const sign = draft.winner === "lowest" ? -1 : 1;
  const parts = draft.contracts.filter(
    (each) => kindOf(each) === "tricks" && draft.slots.some((s) => s.id === each.id && s.isOn),
  );
  const starts: Record<ContractKind, Partial<DraftContract>> = {
    tricks: { points: [["J", -10 * sign]] },
    salad: { combines: parts.map((part) => part.id) },
    layout: { places: [100 * sign, 50 * sign] },
  };
  const contracts = [...draft.contracts, { id, name, points: [], ...starts[kind] }];
  return { ...draft, contracts, slots: [...draft.slots, newSlot(draft, id)] };
}

export function withRepeat(draft: Draft, slot: Slot): Draft {
  const slots = [...draft.slots];
  slots.splice(slots.indexOf(slot) + 1, 0, newSlot(draft, slot.id));
  return { ...draft, slots };
}

/** Removes a line. With its last line, a contract itself goes, and out of the salads too. */
export function withoutSlot(draft: Draft, slot: Slot): Draft {
  const slots = draft.slots.filter((each) => each !== slot);
  if (slots.some(({ id }) => id === slot.id)) return { ...draft, slots };
  const without = (salad: DraftContract) => withoutPart(salad, slot.id);
  const contracts = draft.contracts.filter(({ id }) => id !== slot.id).map(without);
  const only_with = mapValues(draft.only_with, (parts) => parts.map(without));
  return { ...draft, slots, contracts, only_with };
}

/** Undoes `withoutSlot(before, slot)`, and keeps whatever else has been changed since. */
export function withSlotBack(draft: Draft, before: Draft, slot: Slot): Draft {
  const contract = before.contracts.find(({ id }) => id === slot.id);
  const isRepeat = before.slots.some((each) => each !== slot && each.id === slot.id);
  const holder = draft.contracts.find(({ id }) => id === slot.id);
  // The holder of its id is either the contract itself, kept by another line, or a new contract.
  const isThere = holder && (isRepeat || holder.points === contract?.points);
  const id = holder && !isThere ? freeId(draft) : slot.id;
  const line = { ...newSlot(draft, id), isOn: slot.isOn };
  const slots = draft.slots.toSpliced(before.slots.indexOf(slot), 0, line);
  if (!contract || isThere) return { ...draft, slots };

  const withPart = <T extends ContractKeys>(keys: T, old?: ContractKeys): T => {
    const place = old?.combines?.indexOf(slot.id) ?? -1;
    if (place < 0 || !keys.combines) return keys;
    return { ...keys, combines: keys.combines.toSpliced(place, 0, id) };
  };
  const asBefore = (each: DraftContract, all: DraftContract[] = []): DraftContract => {
    const old = all.find((other) => other.id === each.id);
    const counts = mapValues(each.with_players, (own, n) => withPart(own, old?.with_players?.[n]));
    return { ...withPart(each, old), with_players: counts };
  };
  const gone = before.contracts.filter((old) => !draft.contracts.some(({ id }) => id === old.id));
  const back = gone.reduce((salad, part) => withoutPart(salad, part.id), { ...contract, id });
  const contracts = draft.contracts
    .map((each) => asBefore(each, before.contracts))
    .toSpliced(before.contracts.indexOf(contract), 0, back);
  const only_with = mapValues(draft.only_with, (parts, n) =>
    parts.map((each) => asBefore(each, before.only_with?.[n])),
  );
  return { ...draft, slots, contracts, only_with };
}

function withoutPart(salad: DraftContract, id: string): DraftContract {
  const without = <T extends ContractKeys>(keys: T): T =>
    keys.combines ? { ...keys, combines: toggled(keys.combines, id, false) } : keys;
  return { ...without(salad), with_players: mapValues(salad.with_players, without) };
}

/** Lists the salads that count this contract, with any number of players. */
export const saladsWith = (draft: Draft, id: string): DraftContract[] =>
  draft.contracts.filter((each) =>
    [each, ...Object.values(each.with_players ?? {})].some((keys) => keys.combines?.includes(id)),
  );

export function withSlotMoved(draft: Draft, slot: Slot, step: number): Draft {
  const slots = draft.slots.filter((each) => each !== slot);
  slots.splice(Math.max(draft.slots.indexOf(slot) + step, 0), 0, slot);
  return { ...draft, slots };
}

const newSlot = (draft: Draft, id: string): Slot => ({
  key: Math.max(-1, ...draft.slots.map(({ key }) => key)) + 1,
  id,
  isOn: true,
});
