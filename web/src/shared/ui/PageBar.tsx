import type { ComponentChildren } from "preact";
import type { Message } from "../../backend";
import { t } from "../i18n";
import { Problem } from "./fields/controls";
import { Link } from "./Link";
import { SettingsButton } from "./Settings";

/** It leads back: by default, home. */
export function PageBar({ to = "/", label = t("app.home") }: { to?: string; label?: string }) {
  return (
    <div class="page-bar">
      <Link icon="back" to={to} class="button">
        <span class="ellipsis">{label}</span>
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
