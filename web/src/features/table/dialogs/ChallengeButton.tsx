import { useState } from "preact/hooks";
import { backend } from "../../../backend";
import { t } from "../../../shared/i18n";
import { typedName } from "../../../shared/names";
import { settings } from "../../../shared/settings";
import {
  Button,
  Dialog,
  NameField,
  Problem,
  Share,
  submitted,
  useAction,
} from "../../../shared/ui";
import { useRoom } from "../room/room";

/** Makes a finished game into a link that gives a friend the same cards. */
export function ChallengeButton() {
  const room = useRoom();
  const [isOpen, setOpen] = useState(false);
  const [path, setPath] = useState<string>();
  const { run, problem, isBusy } = useAction();
  const make = () =>
    run(async () => {
      const body = { name: settings.value.name };
      const { id, sender } = await room.ask(backend.makeChallenge, { body });
      setPath(sender ? `/challenge/${id}/${sender}` : `/challenge/${id}`);
    });
  const open = () => {
    setOpen(true);
    if (!path && typedName(settings.value.name)) void make();
  };
  return (
    <>
      <Button icon="flag" onClick={open}>
        {t("contest.challenge_friend")}
      </Button>
      {isOpen && (
        <Dialog title={t("contest.challenge_friend")} onClose={() => setOpen(false)}>
          {path ? (
            <Share path={path} label={t("contest.kinds.challenge")}>
              <p>{t("contest.challenge_link_help")}</p>
            </Share>
          ) : (
            <form class="stack" onSubmit={submitted(make)}>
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
