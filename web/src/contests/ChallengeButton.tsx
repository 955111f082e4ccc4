import { useState } from "preact/hooks";
import { backend } from "../backend";
import { useRoom } from "../friends/room";
import { t } from "../i18n";
import { settings } from "../settings";
import { Button, Dialog, NameField, Problem, Share, useAction } from "../ui";

/** Makes a finished game into a link that gives a friend the same cards. */
export function ChallengeButton({ contest }: { contest?: string | null }) {
  const room = useRoom();
  const [isOpen, setOpen] = useState(false);
  const [id, setId] = useState(contest);
  const { run, problem, isBusy } = useAction();
  const make = (event?: Event) => {
    event?.preventDefault();
    const request = { table_id: room.id, token: room.token, body: { name: settings.value.name } };
    void run(async () => setId((await backend.makeChallenge(request)).id));
  };
  const open = () => {
    setOpen(true);
    if (!id && settings.value.name.trim()) make();
  };
  return (
    <>
      <Button icon="flag" onClick={open}>
        {t("contest.challenge_friend")}
      </Button>
      {isOpen && (
        <Dialog title={t("contest.challenge_friend")} onClose={() => setOpen(false)}>
          {id ? (
            <Share path={`/challenge/${id}`} label={t("contest.kinds.challenge")}>
              <p>{t("contest.challenge_link_help")}</p>
            </Share>
          ) : (
            <form class="stack" onSubmit={make}>
              <NameField isNeeded />
              <Problem reason={problem} />
              <Button type="submit" class="primary" disabled={isBusy}>
                {t("contest.make_link")}
              </Button>
            </form>
          )}
        </Dialog>
      )}
    </>
  );
}
