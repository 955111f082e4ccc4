import { t } from "../../../shared/i18n";
import { friendsServer } from "../../../shared/site";
import { Icon } from "../../../shared/ui";

/** Tells the visitors of a static site where each of them can play on a phone of their own. */
export function PlayingApart() {
  return (
    <section class="stack playing-apart">
      <h3>{t("together.apart")}</h3>
      {friendsServer && (
        <a class="button" href={friendsServer} rel="noreferrer">
          <Icon name="people" /> {t("together.go", { host: new URL(friendsServer).host })}
        </a>
      )}
      <p class="muted small">{t(friendsServer ? "together.apart_help" : "together.no_server")}</p>
    </section>
  );
}
