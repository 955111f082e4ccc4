import { t } from "../i18n";
import { King } from "../look/King";
import { Link, PageTitle } from "../ui";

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
