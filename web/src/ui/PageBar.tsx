import type { ComponentChildren } from "preact";
import type { Message } from "../backend";
import { t } from "../i18n";
import { Problem } from "./controls";
import { Link } from "./Link";
import { SettingsButton } from "./Settings";

export function PageBar() {
  return (
    <div class="page-bar">
      <Link icon="back" to="/" class="button">
        {t("app.home")}
      </Link>
      <SettingsButton />
    </div>
  );
}

interface PendingProps {
  problem?: Message;
  reload(): void;
  /** A better way on than trying again. */
  children?: ComponentChildren;
}

/** A page that is loading, or has failed to. */
export function Pending({ problem, reload, children }: PendingProps) {
  return (
    <main class="page">
      {problem && <PageBar />}
      <Problem reason={problem} retry={children ? undefined : reload} />
      {children}
    </main>
  );
}
