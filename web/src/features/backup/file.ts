// A backup is one file with all that the home page lists. docs/develop/formats.md has its format.

import { signal } from "@preact/signals";
import {
  backend,
  backendOf,
  type DraftCopy,
  type Imported,
  type Message,
  mayHaveGamesOnDevice,
  Refusal,
  reasonOf,
  rowsToExport,
  said,
} from "../../backend";
import { hasServer } from "../../shared/site";
import { draftCopies, importDrafts, syncDrafts } from "../house/copies";
import { hasWaiting } from "../pad/sync/outbox";

/** `barbu.device.imports` refuses a larger file. */
export const MOST_BYTES = 32 * 1024 * 1024;
const GAMES_FAULT = [400, 410, 413, 422];

/** These fields of the server's export are read here. docs/develop/formats.md has them all. */
interface ServersPart {
  house_rules: DraftCopy[];
  clubs: unknown[];
  games: { id: string; origin?: string | null; refusal?: Message; is_over?: boolean }[];
}

/** The server's part of a backup could not be fetched whole. */
export class ServerMissing extends Refusal {}

async function readServersPart(): Promise<ServersPart> {
  try {
    await syncDrafts();
    return JSON.parse(await (await backend.exportPlayer()).text());
  } catch (error) {
    throw new ServerMissing(0, reasonOf(error)); // a reply that was cut short is no JSON
  }
}

/** Gives the file, and the `gaps` in it. It refuses if there is nothing to put in it. */
export async function makeBackup(withServer = hasServer) {
  const server = withServer ? await readServersPart() : undefined;
  const rows = mayHaveGamesOnDevice() ? await rowsToExport() : {};
  const house_rules = draftCopies();
  const games = server?.games ?? [];
  const held = [Object.keys(rows), house_rules, games, server?.house_rules ?? []];
  if (!held.some(({ length }) => length)) throw said("device.nothing");

  // An older Barbu reads version 1, and would leave the server's part out in silence.
  const data = { format: "barbu-device", version: server ? 2 : 1, house_rules, rows, server };
  const day = new Date().toLocaleDateString("sv"); // as 2026-12-31
  const name = `barbu-${day}${hasServer && !server ? "-device-only" : ""}.json`;
  const file = new File([JSON.stringify(data)], name, { type: "application/json" });
  const gaps = [
    ["device.gaps.refused", games.filter((game) => game.refusal).length],
    ["device.gaps.in_play", games.filter((game) => game.is_over === false).length],
    ["device.gaps.waiting", games.filter((game) => hasWaiting(game.id)).length],
    ["device.gaps.clubs", server?.clubs.length ?? 0],
    ["device.gaps.no_server", Number(hasServer && !server)],
    ["device.gaps.too_big", Number(file.size > MOST_BYTES)],
  ] as const;
  return { file, gaps: gaps.flatMap(([code, count]) => (count ? said(code, { count }) : [])) };
}

export const OUTCOMES = [
  "added",
  "second_version",
  "relisted",
  "updated",
  "known",
  "redealt",
  "left_out",
  "damaged",
  "rules",
  "remaining",
] as const;

export interface Report {
  counts: Partial<Record<(typeof OUTCOMES)[number], number>>;
  /** It says why some games were not imported. */
  problem?: Message;
}

/** How many files this page has imported. */
export const importsDone = signal(0);

/** Takes in what the device has left to the page: the house rules, and the server's games. */
export async function finishImport(
  { house_rules, server_games, ...imported }: Imported,
  onProgress: (done: number) => void,
): Promise<Report> {
  const counts: Report["counts"] = { ...imported.counts, rules: await importDrafts(house_rules) };
  const count = (outcome: keyof typeof counts) => {
    counts[outcome] = (counts[outcome] ?? 0) + 1;
  };
  for (const [done, game] of server_games.entries()) {
    onProgress(done);
    try {
      if (hasServer && !done) await backend.readPlayer(); // which sets the cookie
      // It goes to the server or, on a site that has none, to the device.
      const { outcome, is_redealt } = await backendOf("").importGame({ body: new Blob([game]) });
      count(outcome);
      if (is_redealt) count("redealt");
    } catch (error) {
      if (error instanceof Refusal && GAMES_FAULT.includes(error.status)) count("damaged");
      else {
        const remaining = server_games.length - done;
        return { counts: { ...counts, remaining }, problem: reasonOf(error) };
      }
    }
  }
  return { counts };
}
