import "./about.css";
import { RELEASE } from "../../../generated/options";
import { backend } from "../../backend";
import { t } from "../../shared/i18n";
import { hasServer, siteUrl } from "../../shared/site";
import { Link, Problem, SheetPage, useLoaded } from "../../shared/ui";

const STORED = ["cookie", "games", "player", "reports", "address"] as const;

export function AboutScreen() {
  return (
    <SheetPage title={t("about.title")} kind="narrow about">
      <p class="muted">{t("about.version", { version: RELEASE })}</p>
      {hasServer ? <OnThisServer /> : <OnThisSite />}
      <h2>{t("about.yours")}</h2>
      <p>{t(hasServer ? "about.yours_help" : "about.yours_on_device")}</p>
      <Link to="/player" class="button">
        {t("player.title")}
      </Link>
      <h2>{t("about.credits")}</h2>
      <p>
        <a href={siteUrl("assets/courts/LICENSE.txt")} target="_blank" rel="noopener">
          {t("about.cards")}
        </a>
      </p>
      <p>{t("about.software")}</p>
    </SheetPage>
  );
}

function OnThisServer() {
  const { value: about, problem, reload } = useLoaded("about", () => backend.readAbout());
  return (
    <>
      {about?.contact && (
        <>
          <h2>{t("about.contact")}</h2>
          <p class="contact">{about.contact}</p>
        </>
      )}
      <h2>{t("about.stored")}</h2>
      <p>{t("about.no_account")}</p>
      <ul>
        {STORED.map((kind) => (
          <li key={kind}>{t(`about.kinds.${kind}`)}</li>
        ))}
      </ul>
      <h2>{t("about.how_long")}</h2>
      <Problem reason={problem} retry={reload} />
      {about && (
        <p>
          {about.keep_days > 0 && `${t("about.abandoned", { count: about.keep_days })} `}
          {t("about.the_rest")}
        </p>
      )}
    </>
  );
}

function OnThisSite() {
  return (
    <>
      <h2>{t("about.stored")}</h2>
      <p>{t("about.only_on_device")}</p>
    </>
  );
}
