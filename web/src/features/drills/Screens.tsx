import "./drills.css";
import { NotFound } from "../home/NotFound";
import { DrillScreen } from "./Fresh";
import { MistakesScreen } from "./MistakesScreen";
import { isPrinciple, PrincipleScreen } from "./Principles";

export function PrincipleScreens({ id }: { id: string }) {
  return isPrinciple(id) ? <PrincipleScreen key={id} id={id} /> : <NotFound />;
}

export function DrillScreens({ id, seed = "" }: { id?: string; seed?: string }) {
  if (!id) return <MistakesScreen />;
  if (!isPrinciple(id)) return <NotFound />;
  return <DrillScreen key={id} id={id} seed={/^\d{1,15}$/.test(seed) ? Number(seed) : undefined} />;
}
