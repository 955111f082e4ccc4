// The court of eight opponents, and which of them the reader is to meet.
import { COURT } from "../../../generated/options";
import { backend, type Court, deviceBackend, playsOnDevice } from "../../backend";
import { sendFinishedGames } from "../finished-games";
import { type Code, t } from "../i18n";
import { settings } from "../settings";
import { hasServer } from "../site";
import { isMember, lineUp, type Member, stepOf } from "./members";

export * from "./members";

/** An earlier version may have stored one of these as the reader's choice. */
const LEVELS = ["random", "gentle", "casual", "strong", "expert"];
/** A poor network may hold up a game on this device for this long. */
const PATIENCE_MS = 3000;

export const faceOf = (member: Member) => ({
  name: t(`court.${member}.name`),
  portrait: COURT[member],
});

/** Names a level, or says how strong a member of the court is. */
export const strengthOf = (bot: string): string =>
  isMember(bot) ? t("court.step", { step: stepOf(bot) }) : t(`home.levels.${bot}` as Code);

/** Gives the bots that the reader has picked. With none, Barbu chooses. */
export const pickedBots = (): string[] =>
  String(settings.value.bots)
    .split(",")
    .filter((bot) => isMember(bot) || LEVELS.includes(bot));

export const pickBots = (bots: string[]): void => settings.patch({ bots: bots.join(",") || null });

/** The server knows the games of all the player's devices, so it is asked first. */
export function readCourt(): Promise<Court> {
  if (!hasServer) return deviceBackend.readCourt();
  const fromServer = sendFinishedGames().then(() => backend.readCourt());
  if (!playsOnDevice()) return fromServer;
  const tooLate = new Promise<never>((_, reject) => setTimeout(reject, PATIENCE_MS));
  return Promise.race([fromServer, tooLate]).catch(() => deviceBackend.readCourt());
}

/** Gives the bots for so many seats, avoiding those who are `seated` already. */
export async function opponents(count: number, seated: (string | null)[] = []): Promise<string[]> {
  const picked = pickedBots();
  const wanted = picked.length || !count ? picked : (await readCourt()).nearest;
  const others = wanted.filter((bot) => !seated.includes(bot));
  return lineUp([...others, ...wanted.filter((bot) => seated.includes(bot))], count);
}
