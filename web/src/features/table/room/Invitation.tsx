import { t } from "../../../shared/i18n";
import { Share, spacedCode } from "../../../shared/ui";

export function Invitation({ id, code }: { id: string; code: string | null }) {
  return (
    <Share path={`/table/${id}`} label={t("friends.link")}>
      <p class="muted">{t(code ? "friends.scan_or_type" : "friends.scan")}</p>
      {code && <p class="table-code">{spacedCode(code)}</p>}
    </Share>
  );
}
