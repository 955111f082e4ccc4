import { type ConnectionState, update } from "../../backend";
import { describe, t } from "../i18n";
import { Remedy } from "./fields/controls";

export function Offline({ isUp, reason }: ConnectionState) {
  // The notice of another version stands in the same place, and says why the server is silent.
  const isExplained = update.value && (!reason || reason.code === "app.updating");
  return (
    <div role="status">
      {!isUp && !isExplained && (
        <p class="offline paper">
          {reason ? describe(reason) : t("table.offline")}
          {reason && <Remedy reason={reason} />}
        </p>
      )}
    </div>
  );
}
