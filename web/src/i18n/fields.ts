// A refusal points at a key of the request or of the rules. A form has its own word for each.
import type { Code } from ".";

const LABELS: Record<string, Code> = {
  name: "fields.name",
  companions: "fields.names",
  players: "home.players",
  text: "fields.text",
  rules: "home.rules",
  play: "fields.contracts",
  points: "house.points",
  places: "house.points",
  combines: "house.parts",
  factor: "house.factor",
  no_lead: "house.no_lead",
  no_lead_until: "house.no_lead_until",
  trumps: "house.trumps",
  must_trump: "house.must_trump",
  must_overtrump: "house.must_overtrump",
  must_shed: "house.must_shed",
  sweep_reverses: "house.sweep_reverses",
  start: "house.start",
  deck: "house.deck",
  remove: "house.take_out",
  rounds: "house.rounds",
  owed: "house.owed",
};

/** For a path such as `contracts.salad.factor`, of the innermost field that a form has. */
export function labelOf(path: string): Code | undefined {
  const keys = path.replace(/^contracts\.[^.]+/, "").split(/[.[]/);
  return LABELS[keys.findLast((key) => Object.hasOwn(LABELS, key)) ?? ""];
}
