import { NAMESAKES } from "../../../generated/options";
import { backend, isOnDevice, type Player, python } from "../../backend";
import { useLoaded, useRefresh } from "../../shared/ui";
import { scoresOf } from "../pad/Board";
import type { Listed } from "./listed";

const BOTS_TURN_MS = 1500;
const PERSONS_TURN_MS = 10_000;

/** A twin's name ends in a number. */
const namesakeOf = (name: string) =>
  NAMESAKES[name.replace(/ \d+$/, "") as keyof typeof NAMESAKES] ?? null;

interface Standing {
  players: Player[];
  totals?: number[];
  turn?: number | null;
  /** The game is read again after this long. */
  staleMs?: number;
}

/** A list's summary is as old as the last deal, so whose turn it is comes from the game itself. */
export function useStanding(game: Listed): Standing {
  // Asking earlier would put "Setting up the table" over the home page.
  const isReadable = !isOnDevice(game.id) || python.value === "running";
  const { value, problem, reload } = useLoaded(
    game.id,
    async () => (isReadable ? read(game) : undefined),
    `${isReadable} ${game.played_at}`,
  );
  useRefresh(reload, value?.staleMs);
  // Until the game has been read, each bot has the portrait of the card that it is named after.
  const players = game.players.map((name, seat) =>
    game.people.includes(seat)
      ? { name, bot: null, portrait: null }
      : { name, bot: "bot", portrait: namesakeOf(name) },
  );
  return { players, totals: game.totals, ...value, ...(problem && { turn: null }) };
}

async function read(game: Listed): Promise<Standing> {
  const { id, seat, token, occasion, people, is_passed_round } = game;
  if (seat === undefined) return scoresOf(await backend.readPad({ pad_id: id }));
  // It reads as a watcher where that is allowed, or the others would see this player at the table.
  const table = await backend.readTable({ table_id: id, token: occasion ? token : null });
  const { players, totals } = table;
  const turn = table.passes_to ?? table.turn;
  const isMovedByOthers = turn === null || (people.length > 1 && !is_passed_round);
  const isBots = turn !== null && players[turn]?.bot;
  const staleMs = isBots ? BOTS_TURN_MS : isMovedByOthers && !table.is_over && PERSONS_TURN_MS;
  return { players, totals, turn, staleMs: staleMs || undefined };
}
