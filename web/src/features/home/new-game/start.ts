import { type Bots, backend, playsOnDevice, warmUp } from "../../../backend";
import { opponents } from "../../../shared/court";
import { typedName } from "../../../shared/names";
import { navigate } from "../../../shared/router";
import { openTable } from "../../../shared/seats";
import { type Mode, settings } from "../../../shared/settings";
import { hasServer } from "../../../shared/site";
import { takeNames } from "../../pad/PlayerNames";
import { namesOfPeople } from "../../table/passing/People";
import { type Choice, peopleIn, type Way } from "./choice";

/** Readies the back end that will play, and gives the status of its strong bots. */
export async function prepareFor(mode: Mode): Promise<Bots["status"] | undefined> {
  if (mode !== "friends" && playsOnDevice()) return warmUp(mode === "bots");
  return hasServer ? (await backend.listBots()).status : undefined;
}

export async function start(way: Way, choice: Choice): Promise<void> {
  const { rules, players, isShort } = choice;
  settings.patch({ mode: way === "passing" ? "bots" : way });
  if (way === "pad") {
    const body = { rules: rules.source, players: takeNames(players) };
    return navigate(`/pad/${(await backend.openPad({ body })).id}`);
  }
  const people = way === "friends" ? 1 : peopleIn(choice, way);
  const others =
    way === "friends" ? Array<string>(players - 1).fill("open") : await opponents(players - people);
  const seats = [...Array<string>(people).fill("me"), ...others];
  const names =
    way === "friends" ? { name: typedName(settings.value.name) } : namesOfPeople(people);
  navigate(`/table/${await openTable({ rules: rules.source, seats, short: isShort, ...names })}`);
}
