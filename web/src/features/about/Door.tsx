// A server that is closed by a password. An invitation's link has a key that does as well.
import { useState } from "preact/hooks";
import { backend, reasonOf } from "../../backend";
import { t } from "../../shared/i18n";
import { KingSays } from "../../shared/look/King";
import { ActionForm, Link, PageTitle, SettingsButton } from "../../shared/ui";

let cameByOldLink = false;

/** Swaps the key in this page's address, if it has one, for the cookie. */
export async function enterByLink(): Promise<void> {
  const address = new URL(location.href);
  const password = address.searchParams.get("entry");
  if (!password) return;
  try {
    await backend.enter({ body: { password } });
  } catch (error) {
    // An old key is dropped too, since each try of it counts as a wrong password.
    cameByOldLink = reasonOf(error).code === "door.wrong";
    if (!cameByOldLink) return; // a reload tries it again, and the door asks meanwhile
  }
  address.searchParams.delete("entry");
  history.replaceState(history.state, "", address);
}

export function Door() {
  const [password, setPassword] = useState("");
  const enter = () => backend.enter({ body: { password } }).then(() => location.reload());
  return (
    <main class="page narrow door">
      <div class="page-bar">
        <Link to="/about" class="button">
          {t("about.title")}
        </Link>
        <SettingsButton />
      </div>
      <KingSays mood="winking" line={t("door.king")} />
      <div class="sheet paper stack">
        <PageTitle text={t("door.title")} />
        <p>{t(cameByOldLink ? "door.old_link" : "door.help")}</p>
        <ActionForm label={t("door.enter")} act={enter} disabled={!password.trim()}>
          <input
            class="text-input"
            type="password"
            autocomplete="current-password"
            maxLength={200}
            aria-label={t("door.password")}
            placeholder={t("door.password")}
            value={password}
            onInput={({ currentTarget }) => setPassword(currentTarget.value)}
          />
        </ActionForm>
      </div>
    </main>
  );
}
