import type { ComponentChildren } from "preact";
import { type Message, t } from "../i18n";
import { Link } from "../router";
import { Problem } from "./controls";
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
