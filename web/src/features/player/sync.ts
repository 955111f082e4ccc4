// The settings that follow a player from one device to another. Of two changes, the later to reach
// the server stays.

import { effect } from "@preact/signals";
import {
  backend,
  getsNotices,
  onEnded,
  type PlayerState,
  python,
  stopNotices,
} from "../../backend";
import { eraseFinishedGames, sendFinishedGames } from "../../shared/finished-games";
import { loadLanguage } from "../../shared/i18n";
import { PORTRAITS, pickedPortrait, pickPortrait } from "../../shared/look/portraits";
import { navigate } from "../../shared/router";
import { DEFAULT_SETTINGS, settings } from "../../shared/settings";
import { hasServer } from "../../shared/site";
import { SavedStore } from "../../shared/store";
import { syncDrafts } from "../house/copies";
import { savedRules } from "../house/saved";

type Values = PlayerState["settings"];

const TYPING_PAUSE_MS = 700;
const MOST_EXPLAINED = 50;
const LONGEST_TEXT = 200;
/** These settings follow the player. The others, such as sound, suit one device. */
const FOLLOWING = [
  "name",
  "ownNames",
  "othersNames",
  "language",
  "speed",
  "fourColours",
  "playsForcedCards",
  "felt",
  "back",
  "rules",
  "isShort",
  "players",
  "bots",
] as const;

interface Player {
  /** These are the settings as the server last gave them. */
  agreed: Values;
  /** It says why this device lost its player, until the user has read that. */
  ended?: PlayerState["ended"];
}

/** tests/fixtures/browser/browser-v3.json holds the stored shape. */
export const player = new SavedStore<Player>("barbu.player", { agreed: {} });

const plainOf = (all: typeof DEFAULT_SETTINGS) =>
  Object.fromEntries(FOLLOWING.map((key) => [key, all[key]]));

const USUAL: Values = { ...plainOf(DEFAULT_SETTINGS), portrait: null, explained: [] };

function current(): Values {
  const short = settings.value.explained.filter((each) => each.length <= LONGEST_TEXT);
  const explained = short.sort().slice(0, MOST_EXPLAINED);
  return { ...plainOf(settings.value), portrait: pickedPortrait(), explained };
}

const differences = (values: Values, from: Values): Values =>
  Object.fromEntries(
    Object.entries(values).filter(([key, value]) => `${value}` !== `${from[key]}`),
  );

const unsent = () => differences(current(), { ...USUAL, ...player.value.agreed });

function apply({ portrait, explained, ...rest }: Values): void {
  if (portrait !== undefined) pickPortrait(0, PORTRAITS.find((each) => each === portrait) ?? null);
  const known = [...settings.value.explained, ...(Array.isArray(explained) ? explained : [])];
  const plain = FOLLOWING.filter((key) => key in rest).map((key) => [key, rest[key]]);
  settings.patch({ ...Object.fromEntries(plain), explained: [...new Set(known)] });
  if (rest.language) loadLanguage(settings.value.language).catch(() => {}); // a reload will bring it
}

async function exchange(): Promise<void> {
  let reply = await backend.readPlayer();
  const [before, changes] = [current(), unsent()];
  if (Object.keys(changes).length) {
    reply = await backend.changeSettings({ body: { settings: changes } });
  }
  const news = differences(reply.settings, before);
  for (const key in differences(current(), before)) delete news[key]; // it was changed meanwhile
  player.patch({ agreed: reply.settings });
  if (Object.keys(news).length) apply(news);
}

let syncing = Promise.resolve();

/** Exchanges changed settings with the server. What fails is tried again at the next call. */
export function syncSettings(): Promise<void> {
  syncing = syncing.then(exchange).catch(() => {});
  return syncing;
}

/** Makes this device a newcomer, which must not bring back what was its player's. */
function startAfresh(ended: Player["ended"]): void {
  player.value = { agreed: {}, ended };
  settings.patch({ name: "", portraits: [], ownNames: [], othersNames: [] });
  if (getsNotices()) stopNotices().catch(() => {}); // the server has dropped them already
  if (ended !== "deleted") return;
  settings.value = { ...DEFAULT_SETTINGS, language: settings.value.language };
  savedRules.patch({ drafts: [], changes: {} });
  erasing = eraseFinishedGames().catch(() => {}); // they can still be removed one by one
}

let erasing = Promise.resolve();

/** Sends the settings and the house rules that the server lacks, and takes those that it has. */
export const syncPlayer = () => Promise.all([syncSettings(), syncDrafts()]);

/** Goes home as a newcomer, once this device has cut itself off or deleted its player. */
export async function takeLeave(): Promise<void> {
  await syncSettings();
  await erasing;
  navigate("/", { replace: true });
}

export function followPlayer(): void {
  if (!hasServer) return;
  onEnded(startAfresh);
  const catchUp = () => document.hidden || void syncSettings().then(sendFinishedGames);
  addEventListener("online", catchUp);
  document.addEventListener("visibilitychange", catchUp);
  void syncSettings();
  effect(() => {
    if (!Object.keys(unsent()).length) return;
    const timer = setTimeout(syncSettings, TYPING_PAUSE_MS);
    return () => clearTimeout(timer);
  });
  effect(() => {
    if (python.value === "running") queueMicrotask(sendFinishedGames);
  });
}
