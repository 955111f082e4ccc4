// The shared screen: a television or a tablet that a whole room looks at.
import "./screen.css";
import "./board.css";
import "./game.css";
import "./night.css";
import "./upright.css";
import { isOnDevice } from "../../backend";
import { t } from "../../shared/i18n";
import { hasServer } from "../../shared/site";
import { CodeEntry } from "./CodeEntry";
import { Controls } from "./Controls";
import { NightOnScreen } from "./NightOnScreen";
import { PadOnScreen } from "./PadOnScreen";
import { Trouble } from "./parts";
import { TableOnScreen } from "./TableOnScreen";

const VIEWS = new Map([
  ["table", TableOnScreen],
  ["pad", PadOnScreen],
  ["night", NightOnScreen],
]);

/** The path is nothing, a code, or a kind and an id. */
export function SharedScreen({ first = "", id }: { first?: string; id?: string }) {
  const View = id ? VIEWS.get(first) : undefined;
  return (
    <div class="tv">
      {!hasServer || isOnDevice(id ?? "") ? (
        <Trouble text={t("screen.no_server")} />
      ) : View && id ? (
        <View key={id} id={id} />
      ) : (
        <CodeEntry given={id ? "" : first} />
      )}
      <Controls hasSound={first === "table"} isShowing={Boolean(View)} />
    </div>
  );
}
