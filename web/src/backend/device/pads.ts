// Remembers and previews a server's pads on the device.
import { hasServer } from "../../shared/site";
import type { Message, PadState, RulesPage } from "../types";
import { isKept } from "./installation";
import { inPython } from "./python";
import { get, under, write } from "./rows";

const PREFIX = "remembered/";

/** A pad's rules as data, which hold while its `fixes` stay the same. */
export interface PadRules {
  fixes: number;
  data: unknown;
}

/** A server's pad as it was last seen. This is a stored format. */
export interface RememberedPad {
  version: 1;
  pad: PadState;
  token: string | null;
  page: RulesPage;
  rules?: PadRules;
  /** It is a time in seconds. */
  seen_at: number;
}

/** This mirrors `barbu.features.pads.protocol`. */
export interface PadPreview {
  pad: PadState;
  refusals: [number | string, Message][];
}

export const isBarbuKept = (): boolean => !hasServer || isKept();

/** Gives a list with the stored pad, or an empty one if the row is damaged or a newer Barbu's. */
function read(text = ""): RememberedPad[] {
  try {
    const row: RememberedPad = JSON.parse(text);
    row.pad.seatings ??= []; // it was remembered before pads had them
    return row.version === 1 && row.pad.deals && row.page.contracts ? [row] : [];
  } catch {
    return [];
  }
}

/** Storage that fails is like storage that is empty, since the server has the pads themselves. */
export const rememberedPads = {
  one: async (id: string): Promise<RememberedPad | undefined> =>
    read(await get(PREFIX + id).catch(() => ""))[0],
  all: async () => (await under(PREFIX).catch(() => [])).flatMap(([, text]) => read(text)),
  set: (id: string, row: RememberedPad | null) =>
    write({ [PREFIX + id]: row && JSON.stringify(row) }, {}).catch(() => false),
};

/** It goes round `call`, which would cover the pad with a notice while Python starts. */
export async function previewPad(body: object): Promise<PadPreview | undefined> {
  const [status, text] = await inPython((api) => api.call("preview_pad", JSON.stringify({ body })));
  return status === 200 ? JSON.parse(text) : undefined;
}
