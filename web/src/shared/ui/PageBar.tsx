import type { ComponentChildren, ComponentProps } from "preact";
import type { Message } from "../../backend";
import { t } from "../i18n";
import { PageTitle, Problem } from "./fields/controls";
import { Link } from "./Link";
import { SettingsButton } from "./Settings";

/** The top of a page: a link back, and the settings unless `children` take their place. */
export function PageBar(props: { to?: string; label?: string; children?: ComponentChildren }) {
  const { to = "/", label = t("app.home"), children } = props;
  return (
    <div class="page-bar">
      <Link icon="back" to={to} class="button">
        <span class="ellipsis">{label}</span>
      </Link>
      {children || <SettingsButton />}
    </div>
  );
}

interface PendingProps {
  problem?: Message;
  reload(): void;
  /** They offer a better way on than trying again. */
  children?: ComponentChildren;
}

/** Stands in for a page that is loading, or has failed to. */
export function Pending({ problem, reload, children }: PendingProps) {
  return (
    <main class="page">
      {problem && <PageBar />}
      <Problem reason={problem} retry={children ? undefined : reload} />
      {children}
    </main>
  );
}

interface SheetProps extends ComponentProps<typeof PageBar> {
  title: string;
  /** The kind of page, which sets its width. */
  kind?: string;
  children: ComponentChildren;
}

/** A page that is one sheet of paper, under a `PageBar`. */
export function SheetPage({ title, kind = "narrow", children, ...bar }: SheetProps) {
  return (
    <main class={`page ${kind}`}>
      <PageBar {...bar} />
      <div class="sheet paper stack">
        <PageTitle text={title} />
        {children}
      </div>
    </main>
  );
}
