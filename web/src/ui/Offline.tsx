import { describe, type Message, t } from "../i18n";
import { type Store, useStore } from "../store";

export function Offline({
  connection,
}: {
  connection: Store<{ isUp: boolean; reason?: Message }>;
}) {
  const { isUp, reason } = useStore(connection);
  return (
    <div role="status">
      {!isUp && <p class="offline paper">{reason ? describe(reason) : t("table.offline")}</p>}
    </div>
  );
}
