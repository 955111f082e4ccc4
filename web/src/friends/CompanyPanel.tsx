import { useAction } from "../api/useAction";
import { t } from "../i18n";
import { navigate } from "../router";
import { useStore } from "../store";
import { Problem } from "../ui/controls";
import { useServerFacts } from "../ui/Share";
import { Invitation } from "./Invitation";
import { Person } from "./Person";
import { useRoom } from "./room";
import { TableOptions } from "./TableOptions";

export function CompanyPanel() {
  const room = useRoom();
  const company = useStore(room.company);
  const gone = useStore(room.gone);
  const days = useServerFacts()?.keep_days;
  const { run, problem } = useAction();
  if (!company) return null;
  const isSeated = company.seat !== null;
  const leave = () => room.ask("DELETE", "/seats/mine").then(() => navigate("/"));
  return (
    <>
      <ol class="people">
        {company.players.map((_, seat) => (
          <Person key={seat} company={company} seat={seat}>
            {isSeated && gone.includes(seat) && (
              <button
                type="button"
                class="button"
                onClick={() => run(() => room.ask("PUT", `/seats/${seat}/stand-in`))}
              >
                {t("friends.let_bot_play")}
              </button>
            )}
          </Person>
        ))}
      </ol>
      {company.watchers > 0 && <p>{t("friends.watchers", { count: company.watchers })}</p>}
      <TableOptions company={company} />
      <details class="more">
        <summary>{t("friends.invite_watcher")}</summary>
        <Invitation id={room.id} code={company.code} />
      </details>
      <Problem reason={problem} />
      {isSeated && (
        <>
          <p class="muted small">
            {t("friends.pause_help")} {days ? t("friends.kept_for", { count: days }) : ""}
          </p>
          <button type="button" class="button" onClick={() => run(leave)}>
            {t("friends.leave")}
          </button>
        </>
      )}
    </>
  );
}
