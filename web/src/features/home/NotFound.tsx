import { t } from "../../shared/i18n";
import { King } from "../../shared/look/King";
import { Link, PageTitle } from "../../shared/ui";

export function NotFound() {
  return (
    <main class="page narrow not-found">
      <King mood="surprised" />
      <PageTitle text={t("lost.title")} />
      <p class="muted">{t("lost.help")}</p>
      <Link icon="home" to="/" class="button primary large">
        {t("lost.home")}
      </Link>
    </main>
  );
}
