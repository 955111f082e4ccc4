import type { Named, PadSeat, SeasonName } from "../../../backend";
import { t } from "../../../shared/i18n";
import { LONGEST_NAME, Select, TextField } from "../../../shared/ui";
import { byName, nameOf, seasonName } from "../words";

const GUEST = "(guest)";
const BOT = "(bot)";

/** Somebody who has not been picked yet is undefined, and a bot has no key. */
export type Who = PadSeat | undefined;

interface WhoProps {
  label: string;
  members: Named[];
  /** Who else can be picked. */
  others: ("guest" | "bot")[];
  value: Who;
  /** Whether a guest may stay without a name, as one whose name is not known. */
  mayBeNameless?: boolean;
  onChange(who: Who): void;
}

export function WhoField({ label, members, others, value, mayBeNameless, onChange }: WhoProps) {
  const picked = value ? (value.member ?? (value.guest === undefined ? BOT : GUEST)) : "";
  const choices = new Map<string, [string, Who]>([["", [t("club.pick_member"), undefined]]]);
  for (const { member, name } of byName(members)) {
    if (member) choices.set(member, [nameOf({ member, name }), { member }]);
  }
  if (others.includes("guest")) choices.set(GUEST, [t("club.a_guest"), { guest: "" }]);
  if (others.includes("bot")) choices.set(BOT, [t("club.a_bot"), {}]);
  return (
    <div class="side-by-side">
      <Select
        label={label}
        value={picked}
        options={[...choices.keys()]}
        name={(id) => choices.get(id)?.[0] ?? t("club.former_member")}
        onChange={(id) => onChange(choices.get(id)?.[1])}
      />
      {value?.guest !== undefined && (
        <TextField
          label={t("club.guest_name")}
          value={value.guest}
          required={!mayBeNameless}
          maxLength={LONGEST_NAME}
          onChange={(guest) => onChange({ guest })}
        />
      )}
    </div>
  );
}

export interface When {
  /** The day as a date field writes it, which is empty while it is being typed. */
  day: string;
  season: number;
}

const MINUTE_MS = 60_000;

export function dayOf(at: number): string {
  const offset = new Date(at * 1000).getTimezoneOffset() * MINUTE_MS;
  return new Date(at * 1000 - offset).toISOString().slice(0, 10);
}

/**
 * Gives that day at the time of day of `clock`, so that an evening's games keep their order.
 * That time is made up, which is why a club shows only the day of a game.
 */
export function timeOn(day: string, clock: number): number {
  const time = new Date(clock * 1000).toTimeString().slice(0, 8);
  return Math.min(new Date(`${day}T${time}`).getTime(), Date.now()) / 1000;
}

interface WhenProps {
  seasons: SeasonName[];
  value: When;
  onChange(when: When): void;
}

/** The season follows the day, and can then be changed by itself. */
export function WhenFields({ seasons, value, onChange }: WhenProps) {
  const seasonOn = (day: string) =>
    seasons.findLast(({ started_at }) => dayOf(started_at) <= day)?.number ?? 1;
  return (
    <div class="side-by-side">
      <label>
        <span class="label">{t("club.played_on")}</span>
        <input
          type="date"
          class="text-input"
          required
          min="1971-01-01"
          max={dayOf(Date.now() / 1000)}
          value={value.day}
          onInput={({ currentTarget: { value: day } }) =>
            onChange({ day, season: day ? seasonOn(day) : value.season })
          }
        />
      </label>
      {seasons.length > 1 && (
        <Select
          label={t("club.season")}
          options={seasons}
          value={seasons[value.season - 1]}
          name={(season) => (season ? seasonName(season) : "")}
          onChange={(season) => onChange({ ...value, season: season?.number ?? 1 })}
        />
      )}
    </div>
  );
}
