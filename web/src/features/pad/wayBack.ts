// A pad does not know its club, so the device remembers which page it was opened from.
import { t } from "../../shared/i18n";
import { SavedStore } from "../../shared/store";

const MOST_REMEMBERED = 50;

interface WayBack {
  id: string;
  to: string;
  label: "night.back" | "club.back";
}

const saved = new SavedStore<{ ways: WayBack[] }>("barbu.waysBack", { ways: [] });

export function rememberWayBack(way: WayBack): void {
  const others = saved.value.ways.filter(({ id }) => id !== way.id);
  saved.patch({ ways: [way, ...others].slice(0, MOST_REMEMBERED) });
}

export function wayBackFrom(padId: string): { to: string; label: string } {
  const way = saved.value.ways.find(({ id }) => id === padId);
  return { to: way?.to ?? "/", label: t(way?.label ?? "app.home") };
}

export const isClubs = (padId: string): boolean => saved.value.ways.some(({ id }) => id === padId);
