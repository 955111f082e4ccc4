import { browserLanguage, t } from "./i18n";
import { typedName } from "./names";
import { SavedStore } from "./store";

/** What every pause and glide is multiplied by. */
export const PACES = { slow: 1.6, normal: 1, fast: 0.55, fastest: 0.12 };
export type Speed = keyof typeof PACES;

export type Mode = "bots" | "friends" | "pad";

export const FELTS = ["green", "blue", "wine", "linen"] as const;
export const BACKS = ["lattice", "stars", "waves", "sun"] as const;
/** Black and red take turns in all but the last, which is the order of bridge. */
export const SUIT_ORDERS = ["SHCD", "HSDC", "CDSH", "SHDC"] as const;

export const DEFAULT_SETTINGS = {
  language: browserLanguage(),
  speed: "normal" as Speed,
  sound: true,
  /** Whether the court reacts to the play. */
  reactions: true,
  fourColours: false,
  suitOrder: "SHCD" as (typeof SUIT_ORDERS)[number],
  /** Whether a suit's highest card is on the left. */
  ranksFall: false,
  confirmsCards: false,
  /** Whether a card that is the only legal one plays itself. */
  playsForcedCards: true,
  felt: "green" as (typeof FELTS)[number],
  back: "lattice" as (typeof BACKS)[number],
  /** The kind of game that was last started. */
  mode: "bots" as Mode,
  name: "",
  /** How many play on this device, and the names of all but the first. */
  people: 1,
  companions: [] as string[],
  portraits: [] as (string | null)[],
  /** The players of the last score pad, and of those before it. */
  padNames: [] as string[],
  knownNames: [] as string[],
  /** The names on pads that the reader has said are theirs, and those that are other people's. */
  ownNames: [] as string[],
  othersNames: [] as string[],
  rules: null as string | null,
  /** Whether long rules are played as their short game. */
  isShort: false,
  players: null as number | null,
  /** The opponents that the reader has picked, with commas between them. */
  bots: null as string | null,
  /** The contracts that have been explained once. */
  explained: [] as string[],
};

export const settings = new SavedStore("barbu.settings", DEFAULT_SETTINGS);

/** The name that the reader plays under, which is "Me" until they type one. */
export const ownName = (): string => typedName(settings.value.name) || t("home.default_name");

export const pace = (): number => PACES[settings.value.speed] ?? PACES.normal;
