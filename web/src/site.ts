// Where the app is: at `barbu serve`, or among the plain files of `barbu site`, under any path.

export const hasServer = !globalThis.document?.documentElement.hasAttribute("data-static");

/** The address of one of the app's files. Its scripts lie one folder down. */
export const siteUrl = (path: string): string => new URL(`../${path}`, import.meta.url).href;
