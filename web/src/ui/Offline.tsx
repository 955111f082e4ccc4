import type { ConnectionState } from "../backend";
import { describe, t } from "../i18n";

export function Offline({ isUp, reason }: ConnectionState) {
  return (
    <div role="status">
      {!isUp && <p class="offline paper">{reason ? describe(reason) : t("table.offline")}</p>}
    </div>
  );
}
