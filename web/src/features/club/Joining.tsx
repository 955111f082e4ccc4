// The two ways into a club: founding it, and an invitation.
import { useEffect, useState } from "preact/hooks";
import { backend, type ClubState } from "../../backend";
import { t } from "../../shared/i18n";
import { typedName } from "../../shared/names";
import { navigate, tokenInAddress } from "../../shared/router";
import { settings } from "../../shared/settings";
import { Button, NameField, PageBar, PageTitle, Problem, useAction } from "../../shared/ui";
import { suggestedRules } from "../rules/choice";
import { LONGEST_TITLE, submitted, TextField } from "./fields";
import { clubPath } from "./paths";

export function FoundClub() {
  const { run, problem, isBusy } = useAction();
  const [name, setName] = useState("");
  const found = async () => {
    const body = { name, organiser: settings.value.name, rules: suggestedRules() };
    navigate(clubPath((await backend.foundClub({ body })).id, "members"), { replace: true });
  };
  return (
    <main class="page narrow">
      <PageBar />
      <form class="sheet paper stack" onSubmit={submitted(() => run(found))}>
        <PageTitle text={t("club.found")} />
        <p>{t("club.intro")}</p>
        <TextField label={t("club.name")} value={name} most={LONGEST_TITLE} onChange={setName} />
        <NameField isNeeded />
        <Problem reason={problem} />
        <Button type="submit" class="primary large" disabled={isBusy}>
          {t("club.found_it")}
        </Button>
      </form>
    </main>
  );
}

interface JoinProps {
  club: ClubState;
  /** Whose personal link it is. */
  member?: string;
  onJoined(): void;
}

export function JoinClub({ club, member, onJoined }: JoinProps) {
  const { run, problem, isBusy } = useAction();
  const linked = club.members.find((each) => each.member === member);
  const isIn = club.own && (!linked || linked.member === club.own.member);
  useEffect(() => {
    if (isIn) navigate(clubPath(club.id), { replace: true });
  }, [isIn]);
  const join = async () => {
    const name = linked?.name ?? settings.value.name;
    await backend.addMember({ club_id: club.id, body: { name, invitation: tokenInAddress() } });
    if (!typedName(settings.value.name)) settings.patch({ name });
    onJoined();
  };
  return (
    <main class="page narrow">
      <PageBar />
      <form class="sheet paper stack" onSubmit={submitted(() => run(join))}>
        <PageTitle text={club.name} />
        <p>
          {linked
            ? t("club.personal_welcome", { name: linked.name })
            : t("club.invited", { count: club.members.length })}
        </p>
        {!linked && <NameField isNeeded />}
        <Problem reason={problem} />
        <Button type="submit" class="primary large" data-action="join" disabled={isBusy}>
          {t("club.join")}
        </Button>
      </form>
    </main>
  );
}
