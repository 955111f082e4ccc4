import { browserLanguage, type Language } from "./i18n";
import { SavedStore } from "./store";

/** What every pause and glide is multiplied by. */
export const PACES = { slow: 1.6, normal: 1, fast: 0.55, fastest: 0.12 };
export type Speed = keyof typeof PACES;

interface Settings {
  language: Language;
  speed: Speed;
  sound: boolean;
  fourColours: boolean;
  name: string;
  rules: string | null;
  players: number | null;
  bots: string | null;
  /** Contracts that have been explained once (see table/lessons.ts). */
  explained: string[];
}

export const settings = new SavedStore<Settings>("barbu.settings", {
  language: browserLanguage(),
  speed: "normal",
  sound: true,
  fourColours: false,
  name: "",
  rules: null,
  players: null,
  bots: null,
  explained: [],
});

export const pace = (): number => PACES[settings.value.speed] ?? PACES.normal;
