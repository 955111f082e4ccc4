import { signal } from "@preact/signals";
import type english from "../../../../src/barbu/locales/en.json";
import { checkVersionAndThrow, type Message } from "../../backend";
import { labelOf } from "./fields";
import { type Catalogue, type Params, Translator } from "./format";

export { plain, signed } from "./format";

export const LANGUAGE_NAMES = { fr: "Français", hu: "Magyar", en: "English" };
export type Language = keyof typeof LANGUAGE_NAMES;

type Paths<T> = {
  [K in keyof T & string]: T[K] extends string | { one: string } ? K : `${K}.${Paths<T[K]>}`;
}[keyof T & string];
export type Code = Paths<typeof english>;

const CATALOGUES: Record<Language, () => Promise<{ default: Catalogue }>> = {
  en: () => import("../../../../src/barbu/locales/en.json"),
  fr: () => import("../../../../src/barbu/locales/fr.json"),
  hu: () => import("../../../../src/barbu/locales/hu.json"),
};

const translator = signal(new Translator("en", {}));

export function browserLanguage(): Language {
  const wanted = navigator.languages.map((tag) => tag.slice(0, 2));
  return (wanted.find((code) => code in CATALOGUES) as Language | undefined) ?? "en";
}

export async function loadLanguage(wanted: Language): Promise<void> {
  const code = wanted in CATALOGUES ? wanted : "en";
  const catalogue = await CATALOGUES[code]().catch(checkVersionAndThrow);
  translator.value = new Translator(code, catalogue.default);
  document.documentElement.lang = code;
}

export const language = (): Language => translator.value.language as Language;

// Without the selector, phones draw the suits as emoji.
const asText = (text: string) => text.replace(/[♠♥♦♣]/g, "$&\ufe0e");

export const t = (code: Code, params?: Params): string =>
  asText(translator.value.say(code, params));

/** Says one value in one of the catalogue's forms, such as a card's name. */
export const form = (name: keyof typeof english.forms, value: unknown): string =>
  asText(translator.value.fill(value, name));

/** Words from a rule file: one string, or one for each language. */
export type Text = string | Record<string, string>;

export const inLanguage = (text: Text = ""): string =>
  typeof text === "string" ? text : (text[language()] ?? text.en ?? Object.values(text)[0] ?? "");

/** Says a message with the places that it concerns: a form's fields or, `inFile`, a file's keys. */
export function describe(message: Message, { inFile = false } = {}): string {
  const places = (message.where ?? []).flatMap((place) => {
    if (inFile || place.code !== "where.key") return place;
    const code = labelOf(String(place.params.key));
    return code ? { code, params: {} } : [];
  });
  const parts = [...places, message];
  const text = parts.map(({ code, params }) => t(code as Code, params)).join(t("list.colon"));
  return places.length ? text : capitalised(text);
}

export const dateAndTime = (ms: number): string =>
  new Date(ms).toLocaleString(language(), {
    month: "short",
    day: "numeric",
    hour: "numeric",
    minute: "2-digit",
  });

export const capitalised = (text: string): string => text.charAt(0).toUpperCase() + text.slice(1);
