import "./court.css";
import type { Court } from "../../backend";
import { faceOf, MEMBERS, type Member, stepOf, strengthOf } from "../../shared/court";
import { t } from "../../shared/i18n";
import { Avatar } from "../../shared/ui";

/** Introduces each of these once, with the reader's record against them. */
export function Members({ members, court }: { members: Member[]; court?: Court }) {
  return (
    <ul class="court-members">
      {[...new Set(members)].map((member) => {
        const face = faceOf(member);
        const seats = members.filter((each) => each === member).length;
        const { ahead = 0, level = 0, behind = 0 } = court?.records[member] ?? {};
        const figures = { ahead, level, behind, name: face.name };
        const record = t(level ? "court.record_with_ties" : "court.record", figures);
        return (
          <li key={member}>
            <Avatar player={face} />
            <div>
              <p class="court-title">
                <strong>
                  {face.name}
                  {seats > 1 && ` ×${seats}`}
                </strong>
                <Strength member={member} />
              </p>
              <p class="muted">{t(`court.${member}.character`)}</p>
              {ahead + level + behind > 0 && <p class="court-record">{record}</p>}
            </div>
          </li>
        );
      })}
    </ul>
  );
}

export function Strength({ member }: { member: Member }) {
  return (
    <span class="court-strength" role="img" aria-label={strengthOf(member)}>
      {MEMBERS.map((each, n) => (
        <i key={each} class={n < stepOf(member) ? "reached" : undefined} style={{ "--n": n }} />
      ))}
    </span>
  );
}
