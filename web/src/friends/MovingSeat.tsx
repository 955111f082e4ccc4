// The private link that moves a seat. Its token is in the fragment, which no server is sent.
import { request } from "../api/http";
import { moveSeatHere } from "../api/tables";
import type { Company } from "../api/types";
import { useAction } from "../api/useAction";
import { useLoaded } from "../api/useLoaded";
import { t } from "../i18n";
import { navigate } from "../router";
import { PageTitle, Problem } from "../ui/controls";
import { PageBar } from "../ui/PageBar";
import { Share } from "../ui/Share";
import { useRoom } from "./room";

const USED_UP = { code: "friends.link_used", params: {} };

export function PrivateLink() {
  const { id, token } = useRoom();
  return (
    <>
      <p>{t("friends.private_help")}</p>
      <Share path={`/table/${id}/seat#${token}`} label={t("friends.private_link")}>
        <p>
          <strong>{t("friends.private_warning")}</strong>
        </p>
      </Share>
    </>
  );
}

export function MovingSeat({ id }: { id: string }) {
  const token = location.hash.slice(1).replace(/[^\w-]/g, "") || "none";
  const found = useLoaded(id, () => request<Company>(`/tables/${id}/company`, { token }));
  const { run, problem, isBusy } = useAction();
  const name = found.value?.players[found.value.seat ?? -1]?.name;
  const onward = () => navigate(`/table/${id}`, { replace: true });
  const isUsedUp = found.problem?.code === "table.not_your_seat";
  return (
    <main class="page narrow">
      <PageBar />
      <section class="sheet paper stack">
        <PageTitle text={t("friends.move_here")} />
        {name && <p>{t("friends.move_here_help", { name })}</p>}
        {isUsedUp ? (
          <Problem reason={USED_UP} />
        ) : (
          <Problem reason={found.problem} retry={found.reload} />
        )}
        <Problem reason={problem} />
        {name && (
          <button
            type="button"
            class="button primary large"
            disabled={isBusy}
            onClick={() => run(() => moveSeatHere(id, token).then(onward))}
          >
            {t("friends.move_here")}
          </button>
        )}
        {isUsedUp && (
          <button type="button" class="button" onClick={onward}>
            {t("friends.go_to_table")}
          </button>
        )}
      </section>
    </main>
  );
}
