import { python } from "../../backend";
import {
  faceOf,
  isMember,
  lineUp,
  MEMBERS,
  type Member,
  pickBots,
  pickedBots,
  readCourt,
  strengthOf,
} from "../../shared/court";
import { t } from "../../shared/i18n";
import { hasServer } from "../../shared/site";
import { Avatar, Switch, useLoaded } from "../../shared/ui";
import { Members, Strength } from "./Members";

/** Shows who will take so many seats. A tap on a portrait adds or removes that opponent. */
export function CourtChoice({ count }: { count: number }) {
  // Asking earlier would put "Setting up the table" over the form.
  const canAsk = hasServer || python.value === "running";
  const load = async () => (canAsk ? readCourt() : undefined);
  const court = useLoaded("court", load, `${canAsk}`).value;
  const picked = pickedBots();
  const chosen = (picked.length ? picked : (court?.nearest ?? [])).slice(0, count).filter(isMember);
  const level = picked.find((bot) => !isMember(bot));
  const toggle = (member: Member) => {
    const others = chosen.filter((each) => each !== member);
    if (!chosen.includes(member)) pickBots([member, ...others].slice(0, count));
    else if (others.length) pickBots(others);
  };
  const keep = chosen.length ? chosen : MEMBERS.slice(0, count);
  return (
    <fieldset class="court-choice">
      <legend class="label">{t("court.opponents")}</legend>
      <Switch
        label={t("court.let_barbu")}
        value={!picked.length}
        onChange={(isLeftToBarbu) => pickBots(isLeftToBarbu ? [] : keep)}
      />
      <div class="court-faces">
        {MEMBERS.map((member) => (
          <label key={member} class={chosen.includes(member) ? "chosen" : undefined}>
            <input
              type="checkbox"
              class="covering"
              checked={chosen.includes(member)}
              onClick={(event) => {
                toggle(member);
                if (chosen.length && chosen.every((each) => each === member))
                  event.preventDefault();
              }}
            />
            <Avatar player={faceOf(member)} />
            {faceOf(member).name}
            <Strength member={member} />
          </label>
        ))}
      </div>
      {level && <p class="muted">{t("home.bot_count", { count, level: strengthOf(level) })}</p>}
      <Members members={lineUp(chosen, count)} court={court} />
    </fieldset>
  );
}
