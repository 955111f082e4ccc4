// Tells whether the app runs at `barbu serve` or from `barbu site`, and in a tab or installed.

export const hasServer = !globalThis.document?.documentElement.hasAttribute("data-static");

/** The server that `barbu site --server` named. */
export const friendsServer = globalThis.document?.documentElement.getAttribute("data-server");

/** Gives the address of one of the app's files. Its scripts lie one folder down. */
export const siteUrl = (path: string): string => new URL(`../${path}`, import.meta.url).href;

/** Whether this is an iPhone or an iPad, in any browser. An iPad says that it is a Mac. */
export const isIos = (): boolean =>
  /Macintosh/.test(navigator.userAgent)
    ? navigator.maxTouchPoints > 0
    : /iPhone|iPad/.test(navigator.userAgent) || "standalone" in navigator;

/** Whether Barbu was opened as an installed app. iOS may say so only in a property of its own. */
export const isInstalled = (): boolean =>
  (navigator as { standalone?: boolean }).standalone === true ||
  matchMedia("(display-mode: standalone)").matches;
