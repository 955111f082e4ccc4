import { useState } from "preact/hooks";
import { backend, type CheckedRules, type ClubState } from "../../../backend";
import { inLanguage, type Text, t } from "../../../shared/i18n";
import { ActionButton, useLoaded } from "../../../shared/ui";
import type { Draft } from "../draft";
import { checkRules } from "../saved";

/**
 * A club keeps its own copy of its house rules. This offers an organiser to update each copy that
 * had the draft's name when the editor was opened. `checked` is there while the draft is playable.
 */
export function ClubOffers({ draft, checked }: { draft: Draft; checked?: CheckedRules }) {
  const clubs = useLoaded(draft.key, () => clubsUsing(draft)).value ?? [];
  return (
    <>
      {clubs.map((each) => (
        <Offer key={each.club.id} {...each} rules={checked?.rules} />
      ))}
    </>
  );
}

async function clubsUsing({ name }: Draft) {
  const nameOf = (text: unknown) =>
    inLanguage(text as Text)
      .trim()
      .normalize();
  const own = (await backend.listClubs()).filter(({ is_own }) => is_own);
  const clubs = await Promise.all(own.map(({ id }) => backend.readClub({ club_id: id })));
  const using = clubs.filter(
    ({ own, rules }) => own?.is_organiser && rules && nameOf(rules.name) === nameOf(name),
  );
  return Promise.all(
    using.map(async (club) => ({ club, stored: contentOf((await checkRules(club.rules)).rules) })),
  );
}

/** A club that plays a preset has its id, which a draft lacks. */
const contentOf = ({ id: _, ...rules }: CheckedRules["rules"]) => JSON.stringify(rules);

interface OfferProps {
  club: ClubState;
  stored: string;
  rules?: CheckedRules["rules"];
}

function Offer({ club: { id: club_id, name }, stored, rules }: OfferProps) {
  const [sent, setSent] = useState<string>();
  if (!rules) return null;
  const content = contentOf(rules);
  if (content === sent)
    return (
      <p class="club-offer" role="status">
        {t("club.rules_updated", { name })}
      </p>
    );
  if (content === (sent ?? stored)) return null;
  const update = () =>
    backend.changeClub({ club_id, body: { rules } }).then(() => setSent(content));
  return (
    <div class="club-offer row spread">
      <p>{t("club.has_older_rules", { name })}</p>
      <ActionButton act={update}>{t("club.update_rules")}</ActionButton>
    </div>
  );
}
