import { type Bots, backend, playsOnDevice, warmUp } from "../../backend";
import type { Mode } from "../../shared/settings";

/** Has whatever will play get ready while the form is filled in. Gives the strong bots' status. */
export async function prepareFor(mode: Mode): Promise<Bots["status"] | undefined> {
  if (mode !== "friends" && playsOnDevice()) return warmUp(mode === "bots");
  return (await backend.listBots()).status;
}
