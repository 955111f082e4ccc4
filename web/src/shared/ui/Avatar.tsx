import "./avatar.css";
import type { Player } from "../../backend";
import { Face } from "../look/portraits";

export function Avatar({ player: { name, portrait } }: { player: Player }) {
  return <Face name={name} portrait={portrait} />;
}
