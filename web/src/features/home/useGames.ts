import { useEffect, useState } from "preact/hooks";
import {
  backend,
  type GamesPage,
  mayHaveGamesOnDevice,
  padsOnDevice,
  playsOnDevice,
  tablesOnDevice,
} from "../../backend";
import { erasures, isUnwanted, sendFinishedGames } from "../../shared/finished-games";
import { hasServer } from "../../shared/site";
import { useLoaded, useRefresh } from "../../shared/ui";
import { forgetUnlisted, listRemembered } from "../pad/sync/remembered";
import { isOver, isWithOthers, type Listed, listed } from "./listed";

const LONGEST_PAGE = 100;
const FIRST_PAGE = 10;
const LOOK_MS = 10_000;

export interface Games {
  games: Listed[];
  /** Whether the server has older games than these. */
  hasMore: boolean;
  /** Loads at least `count` games. */
  load(count: number): void;
}

/**
 * Lists the server's latest games and all of the device's. Neither list waits for the other.
 * It keeps looking while somebody else could give or take a seat: a tablemate, or an organiser.
 */
export function useGames(isInClub: boolean) {
  const here = useLoaded(
    "here",
    async () =>
      mayHaveGamesOnDevice() ? [...(await tablesOnDevice()), ...(await padsOnDevice())] : undefined,
    `${erasures.value}`,
  );
  const [inPlay, over] = [usePages(false), usePages(true)];
  const isAnswered = inPlay.isLoaded && over.isLoaded;
  const there = [...(inPlay.value?.games ?? []), ...(over.value?.games ?? [])];
  useEffect(() => {
    if (isAnswered) forgetUnlisted(there).catch(() => {}); // the next visit tries again
  }, [inPlay.value, over.value]);
  const remembered = useLoaded("remembered", listRemembered);
  const serversProblem = inPlay.problem ?? over.problem;
  const isOffline = serversProblem?.code === "app.unreachable" && playsOnDevice();
  const [forgotten, setForgotten] = useState<string[]>([]);
  const own = here.value ?? [];
  const ownIds = new Set<string | null>(own.map(({ id }) => id));
  const others = there.filter(({ id, origin }) => !ownIds.has(origin) && !isUnwanted(id));
  const all = [...(isAnswered ? others : (remembered.value ?? [])), ...own];
  const gone = (id?: string | null) => id && forgotten.includes(id);
  // A game that has just ended may be in both of the server's lists.
  const games = listed([...new Map(all.map((game) => [game.id, game])).values()]).filter(
    ({ id, origin }) => !gone(id) && !gone(origin),
  );
  const reloadServers = () => {
    inPlay.reload();
    over.reload();
  };
  const reloadLists = () => {
    here.reload();
    reloadServers();
  };
  useRefresh(here.reload);
  useRefresh(reloadServers, isInClub || games.some(isWithOthers) ? LOOK_MS : undefined);
  const part = ({ value, load }: typeof over, isFinished: boolean): Games => ({
    games: games.filter((game) => isOver(game) === isFinished),
    hasMore: value?.has_more ?? false,
    load,
  });
  return {
    latest: games[0],
    unfinished: part(inPlay, false),
    finished: part(over, true),
    isWhole: here.isLoaded && (isAnswered || isOffline),
    isOffline,
    problem: here.problem ?? (isOffline ? undefined : serversProblem),
    onRemoval(id: string, isGone: boolean) {
      setForgotten((ids) => (isGone ? [...ids, id] : ids.filter((each) => each !== id)));
      reloadLists(); // which also drops what is remembered of a pad
    },
    reload() {
      setForgotten([]); // an import may have brought one back
      void sendFinishedGames();
      reloadLists();
    },
  };
}

/** Loads the server's games, always from the first, since their order may have changed. */
function usePages(finished: boolean) {
  const [wanted, setWanted] = useState(FIRST_PAGE);
  const loaded = useLoaded(
    `${finished}`,
    async () => {
      const all: GamesPage = { games: [], has_more: hasServer };
      while (all.has_more && all.games.length < wanted) {
        const [skip, most] = [all.games.length, Math.min(wanted - all.games.length, LONGEST_PAGE)];
        const { games, has_more } = await backend.listGames({ finished, skip, most });
        Object.assign(all, { games: [...all.games, ...games], has_more });
      }
      return all;
    },
    `${wanted}`,
  );
  return { ...loaded, load: (count: number) => setWanted(Math.max(count, wanted)) };
}
