import { request } from "../api/http";
import type { RulesPage } from "../api/types";
import { useLoaded } from "../api/useLoaded";
import { chooseRules } from "../house/shelf";
import { language, type Message, t } from "../i18n";
import { PageTitle, Problem } from "../ui/controls";
import { PageBar } from "../ui/PageBar";
import { RulesText } from "./RulesText";

export function RulesScreen({ id }: { id: string }) {
  const loaded = useLoaded(`${id} ${language()}`, () =>
    request<RulesPage>(`/rules/${id}?lang=${language()}`),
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
}

export function RulesSheet({ page, problem, reload, action, onAction }: SheetProps) {
  return (
    <main class="page">
      <PageBar />
      <Problem reason={problem} retry={reload} />
      {page && (
        <article class="sheet paper stack">
          <PageTitle text={page.name} />
          <RulesText page={page} level={2} />
          <button type="button" class="button primary large floating" onClick={onAction}>
            {action}
          </button>
        </article>
      )}
    </main>
  );
}
