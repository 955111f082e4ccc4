import { useState } from "preact/hooks";
import { request } from "../api/http";
import { useAction } from "../api/useAction";
import { useRoom } from "../friends/room";
import { t } from "../i18n";
import { Problem } from "../ui/controls";
import { Dialog } from "../ui/Dialog";
import { Icon } from "../ui/Icon";
import { Share } from "../ui/Share";

/** Makes a finished game into a link that gives a friend the same cards. */
export function Dare() {
  const room = useRoom();
  const [id, setId] = useState<string | null>(null);
  const { run, problem, isBusy } = useAction();
  const make = async () => {
    const options = { method: "POST", token: room.token };
    setId((await request<{ id: string }>(`/tables/${room.id}/challenge`, options)).id);
  };
  return (
    <>
      <button type="button" class="button" disabled={isBusy} onClick={() => run(make)}>
        <Icon name="flag" />
        {t("contest.dare")}
      </button>
      <Problem reason={problem} />
      {id && (
        <Dialog title={t("contest.dare")} onClose={() => setId(null)}>
          <Share path={`/challenge/${id}`} label={t("contest.kinds.challenge")}>
            <p>{t("contest.dare_help")}</p>
          </Share>
        </Dialog>
      )}
    </>
  );
}
