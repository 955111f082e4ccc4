import type { Company } from "../api/types";
import { useAction } from "../api/useAction";
import { t } from "../i18n";
import { Problem, Segments, Switch } from "../ui/controls";
import { useRoom } from "./room";

const TURN_SECONDS = [null, 15, 30, 60, 120];

/** The host sets them, and the others read them. */
export function TableOptions({ company }: { company: Company }) {
  const room = useRoom();
  const { run, problem } = useAction();
  const { turn_seconds: seconds } = company;
  if (company.seat === null || company.seat !== company.host) {
    return (
      <p class="muted">
        {seconds && t("friends.timer_on", { count: seconds })}{" "}
        {t(company.allows_hints ? "hint.allowed" : "hint.not_allowed")}
      </p>
    );
  }
  const set = (options: Partial<Company>) => void run(() => room.ask("PATCH", "/company", options));
  return (
    <>
      <Segments
        label={t("friends.timer")}
        options={TURN_SECONDS}
        value={seconds}
        name={(count) => (count ? t("friends.seconds", { count }) : t("friends.no_timer"))}
        onChange={(count) => set({ turn_seconds: count })}
      />
      {seconds && <p class="muted small">{t("friends.timer_on", { count: seconds })}</p>}
      <Switch
        label={t("hint.allow")}
        value={company.allows_hints}
        onChange={(isOn) => set({ allows_hints: isOn })}
      />
      <Problem reason={problem} />
    </>
  );
}
