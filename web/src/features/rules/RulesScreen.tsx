import type { ComponentChildren } from "preact";
import { backend, type Message, type RulesPage } from "../../backend";
import { language, t } from "../../shared/i18n";
import { Button, PageBar, PageTitle, Problem, useLoaded } from "../../shared/ui";
import { chooseRules } from "./choice";
import { RulesText } from "./RulesText";

export function RulesScreen({ id }: { id: string }) {
  const loaded = useLoaded(
    id,
    () => backend.readRules({ preset_id: id, lang: language() }),
    language(),
  );
  return (
    <RulesSheet
      {...loaded}
      page={loaded.value}
      action={t("page.choose")}
      onAction={() => chooseRules(id)}
    />
  );
}

interface SheetProps {
  page?: RulesPage;
  problem?: Message;
  reload(): void;
  action: string;
  onAction(): void;
  children?: ComponentChildren;
}

export function RulesSheet({ page, problem, reload, action, onAction, children }: SheetProps) {
  return (
    <main class="page">
      <PageBar to="/rules" label={t("home.rules")} />
      <Problem reason={problem} retry={reload} />
      {page && (
        <article class="sheet paper stack">
          <PageTitle text={page.name} />
          {children}
          <RulesText page={page} level={2} />
          <Button class="primary large floating" onClick={onAction}>
            {action}
          </Button>
        </article>
      )}
    </main>
  );
}
