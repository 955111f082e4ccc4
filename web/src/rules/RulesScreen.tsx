import { request } from "../api/http";
import type { RulesPage } from "../api/types";
import { useLoaded } from "../api/useLoaded";
import { language, t } from "../i18n";
import { navigate } from "../router";
import { settings } from "../settings";
import { PageTitle, Problem } from "../ui/controls";
import { PageBar } from "../ui/PageBar";
import { RulesText } from "./RulesText";

export function RulesScreen({ id }: { id: string }) {
  const { value: page, ...loading } = useLoaded(`${id} ${language()}`, () =>
    request<RulesPage>(`/rules/${id}?lang=${language()}`),
  );
  const choose = () => {
    settings.patch({ rules: id });
    navigate("/");
  };
  return (
    <main class="page">
      <PageBar />
      <Problem reason={loading.problem} retry={loading.reload} />
      {page && (
        <article class="sheet paper stack">
          <PageTitle text={page.name} />
          <RulesText page={page} level={2} />
          <button type="button" class="button primary large" onClick={choose}>
            {t("page.choose")}
          </button>
        </article>
      )}
    </main>
  );
}
