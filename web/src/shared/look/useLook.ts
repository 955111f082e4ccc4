import "./themes.css";
import { useLayoutEffect } from "preact/hooks";
import { BACKS, FELTS, settings } from "../settings";

/** Dresses the whole page as the settings say, the browser's own bar included. */
export function useLook(): void {
  const { fourColours, felt, back } = settings.value;
  useLayoutEffect(() => {
    const root = document.documentElement;
    root.classList.toggle("four-colours", fourColours);
    root.dataset.felt = FELTS.includes(felt) ? felt : FELTS[0];
    root.dataset.back = BACKS.includes(back) ? back : BACKS[0];
    const night = getComputedStyle(root).getPropertyValue("--night");
    document.querySelector("meta[name=theme-color]")?.setAttribute("content", night);
  }, [fourColours, felt, back]);
}
