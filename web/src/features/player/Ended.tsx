import "./player.css";
import { t } from "../../shared/i18n";
import { IconButton } from "../../shared/ui";
import { player } from "./sync";

/** Says why this device has no games any more. */
export function Ended() {
  const { ended } = player.value;
  if (!ended) return null;
  const onRead = () => player.patch({ ended: undefined });
  return (
    <div class="row spread ended paper" role="status">
      <p>{t(`player.ended.${ended}`)}</p>
      <IconButton icon="close" label={t("app.close")} onClick={onRead} />
    </div>
  );
}
