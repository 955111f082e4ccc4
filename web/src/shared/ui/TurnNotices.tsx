import { effect } from "@preact/signals";
import {
  closeNoticesOf,
  getsNotices,
  noteThePermission,
  obstacleToNotices,
  onNoticeTapped,
  renewalProblem,
  renewNotices,
  startNotices,
  stopNotices,
} from "../../backend";
import { describe, language, t } from "../i18n";
import { navigate, path } from "../router";
import { Problem, Switch } from "./fields/controls";
import { useAction } from "./hooks/useAction";
import { useServerFacts } from "./transfer/Share";

// The worker's message can come before the first screen, so this listens as the script loads.
onNoticeTapped((to) => to === path.value || navigate(to));

const renew = () => void renewNotices(language());

/** The switch for notices of one's turn. It applies to all the player's slow games on this device. */
export function TurnNotices() {
  const facts = useServerFacts();
  const { run, problem, isBusy } = useAction();
  if (!facts?.sends_notices) return null;
  const obstacle = obstacleToNotices();
  const isOn = getsNotices();
  const change = () =>
    void (isBusy || run(() => (isOn ? stopNotices() : startNotices(language()))));
  return (
    <div class="turn-notices" aria-busy={isBusy}>
      <Switch
        label={t("push.opt_in")}
        value={isOn !== isBusy}
        disabled={obstacle !== null}
        onChange={change}
      />
      <p class="muted small">{obstacle ? describe(obstacle) : t("push.help")}</p>
      <Problem reason={problem} />
      {isOn && !problem && <Problem reason={renewalProblem.value} retry={renew} />}
    </div>
  );
}

/** Renews the subscription, and clears away the notice of the table that is on screen. */
export function keepNoticesCurrent(): void {
  const clear = () => {
    const [, section, id] = path.value.split("/");
    if (section === "table" && id && getsNotices() && !document.hidden) {
      closeNoticesOf(id).catch(() => {});
    }
  };
  effect(clear);
  effect(renew);
  addEventListener("online", renew);
  document.addEventListener("visibilitychange", () => {
    noteThePermission();
    clear();
    if (!document.hidden) renew(); // an installed app may go for weeks without a page load
  });
}
