import declared from "../../generated/routes";
import type { Operations } from "./types";

interface Declared<Route> {
  route: Route;
  givesFile?: true;
  /** It ties something to the player by their cookie, which only `readPlayer` sets. */
  needsCookie?: true;
  /** With no game to go by, it needs no other device. */
  isDeviceFirst?: true;
}

/** Each use case as Python declares it. */
export const ROUTES: { [Name in keyof Operations]: Declared<Operations[Name]["route"]> } = declared;

/** The use cases whose reply is a file to save. */
export type FileUseCase = {
  [Name in keyof Operations]: (typeof declared)[Name] extends { givesFile: true } ? Name : never;
}[keyof Operations];
