import { useState } from "preact/hooks";
import { request } from "../api/http";
import { useAction } from "../api/useAction";
import { useRoom } from "../friends/room";
import { NameField } from "../home/NameField";
import { t } from "../i18n";
import { settings } from "../settings";
import { Problem } from "../ui/controls";
import { Dialog } from "../ui/Dialog";
import { Icon } from "../ui/Icon";
import { Share } from "../ui/Share";

/** Makes a finished game into a link that gives a friend the same cards. */
export function Dare({ contest }: { contest?: string | null }) {
  const room = useRoom();
  const [isOpen, setOpen] = useState(false);
  const [id, setId] = useState(contest);
  const { run, problem, isBusy } = useAction();
  const make = (event?: Event) => {
    event?.preventDefault();
    const options = { token: room.token, body: { name: settings.value.name } };
    void run(async () => {
      setId((await request<{ id: string }>(`/tables/${room.id}/challenge`, options)).id);
    });
  };
  const open = () => {
    setOpen(true);
    if (!id && settings.value.name.trim()) make();
  };
  return (
    <>
      <button type="button" class="button" onClick={open}>
        <Icon name="flag" />
        {t("contest.dare")}
      </button>
      {isOpen && (
        <Dialog title={t("contest.dare")} onClose={() => setOpen(false)}>
          {id ? (
            <Share path={`/challenge/${id}`} label={t("contest.kinds.challenge")}>
              <p>{t("contest.dare_help")}</p>
            </Share>
          ) : (
            <form class="stack" onSubmit={make}>
              <NameField isNeeded />
              <Problem reason={problem} />
              <button type="submit" class="button primary" disabled={isBusy}>
                {t("contest.make_link")}
              </button>
            </form>
          )}
        </Dialog>
      )}
    </>
  );
}
