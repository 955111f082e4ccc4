import { t } from "../i18n";
import { Link } from "../router";
import { Icon } from "./Icon";
import { SettingsButton } from "./Settings";

export function PageBar() {
  return (
    <div class="page-bar">
      <Link to="/" class="button">
        <Icon name="back" />
        {t("app.home")}
      </Link>
      <SettingsButton />
    </div>
  );
}
