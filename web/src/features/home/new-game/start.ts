import { type Bots, backend, playsOnDevice, warmUp } from "../../../backend";
import { typedName } from "../../../shared/names";
import { navigate } from "../../../shared/router";
import { openTable } from "../../../shared/seats";
import { botLevel, type Mode, settings } from "../../../shared/settings";
import { hasServer } from "../../../shared/site";
import { takeNames } from "../../pad/PlayerNames";
import { namesOfPeople, peopleAmong } from "../../table/passing/People";
import type { Choice } from "./choice";

/** With no server, friends pass one phone round, and bots take the other seats. */
export const playedAs = (way: Mode): Mode => (way === "friends" && !hasServer ? "bots" : way);

/** Readies the back end that will play, and gives the status of its strong bots. */
export async function prepareFor(mode: Mode): Promise<Bots["status"] | undefined> {
  if (mode !== "friends" && playsOnDevice()) return warmUp(mode === "bots");
  return (await backend.listBots()).status;
}

export async function start(mode: Mode, { rules, players, isShort }: Choice): Promise<void> {
  settings.patch({ mode });
  if (mode === "pad") {
    const body = { rules: rules.source, players: takeNames(players) };
    return navigate(`/pad/${(await backend.openPad({ body })).id}`);
  }
  const [people, other] = mode === "bots" ? [peopleAmong(players), botLevel()] : [1, "open"];
  const seats = Array.from({ length: players }, (_, seat) => (seat < people ? "me" : other));
  const names = mode === "bots" ? namesOfPeople(people) : { name: typedName(settings.value.name) };
  navigate(`/table/${await openTable({ rules: rules.source, seats, short: isShort, ...names })}`);
}
