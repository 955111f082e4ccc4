import { useEffect } from "preact/hooks";
import { Home } from "./home/Home";
import { path } from "./router";
import { RulesScreen } from "./rules/RulesScreen";
import { settings } from "./settings";
import { useStore } from "./store";
import { TableScreen } from "./table/TableScreen";

export function App() {
  const [, section, id] = useStore(path).split("/");
  const { fourColours } = useStore(settings);
  useEffect(() => {
    document.documentElement.classList.toggle("four-colours", fourColours);
  }, [fourColours]);

  if (section === "table" && id) return <TableScreen key={id} id={id} />;
  if (section === "rules" && id) return <RulesScreen id={id} />;
  return <Home />;
}
