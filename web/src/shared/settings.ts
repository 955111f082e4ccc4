import { browserLanguage, type Language } from "./i18n";
import { SavedStore } from "./store";

/** What every pause and glide is multiplied by. */
export const PACES = { slow: 1.6, normal: 1, fast: 0.55, fastest: 0.12 };
export type Speed = keyof typeof PACES;

export type Mode = "bots" | "friends" | "pad";

export const BOT_LEVELS = ["random", "gentle", "casual", "strong", "expert"];

export const FELTS = ["green", "blue", "wine", "linen"] as const;
export const BACKS = ["lattice", "stars", "waves", "sun"] as const;

interface Settings {
  language: Language;
  speed: Speed;
  sound: boolean;
  fourColours: boolean;
  confirmsCards: boolean;
  /** Whether a card that is the only legal one plays itself. */
  playsForcedCards: boolean;
  felt: (typeof FELTS)[number];
  back: (typeof BACKS)[number];
  /** The kind of game that was last started. */
  mode: Mode;
  name: string;
  /** How many play on this device, and the names of all but the first. */
  people: number;
  companions: string[];
  /** Their court cards, the first one's included. */
  portraits: (string | null)[];
  /** The players of the last score pad, and of those before it. */
  padNames: string[];
  knownNames: string[];
  rules: string | null;
  /** Whether long rules are played as their short game. */
  isShort: boolean;
  players: number | null;
  bots: string | null;
  /** Contracts that have been explained once. */
  explained: string[];
}

export const DEFAULT_SETTINGS: Settings = {
  language: browserLanguage(),
  speed: "normal",
  sound: true,
  fourColours: false,
  confirmsCards: false,
  playsForcedCards: true,
  felt: "green",
  back: "lattice",
  mode: "bots",
  name: "",
  people: 1,
  companions: [],
  portraits: [],
  padNames: [],
  knownNames: [],
  rules: null,
  isShort: false,
  players: null,
  bots: null,
  explained: [],
};

export const settings = new SavedStore("barbu.settings", DEFAULT_SETTINGS);

export const pace = (): number => PACES[settings.value.speed] ?? PACES.normal;

export const botLevel = (): string =>
  BOT_LEVELS.find((level) => level === settings.value.bots) ?? "strong";
