// In each table the first match counts, since a browser also names those that it descends from.
const SYSTEMS = {
  iPhone: /iPhone/,
  iPad: /iPad/,
  Android: /Android/,
  Chromebook: /CrOS/,
  Mac: /Macintosh/,
  Windows: /Windows/,
  Linux: /Linux/,
};
const BROWSERS = {
  Edge: /Edg/,
  Opera: /OPR/,
  "Samsung Internet": /SamsungBrowser/,
  Firefox: /Firefox|FxiOS/,
  Chrome: /Chrome|CriOS/,
  Safari: /Safari/,
};

const among = (patterns: Record<string, RegExp>) =>
  Object.keys(patterns).find((name) => patterns[name]?.test(navigator.userAgent));

/** Gives a name such as "Android, Chrome", which needs no translation. */
export const deviceName = (): string =>
  [among(SYSTEMS), among(BROWSERS)].filter(Boolean).join(", ") || "?";

export const isHandheld = (name: string): boolean => /^(iPhone|iPad|Android)/.test(name);
