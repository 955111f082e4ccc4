import { useEffect, useState } from "preact/hooks";
import { backend, type ClubState } from "../../backend";
import { t } from "../../shared/i18n";
import { typedName } from "../../shared/names";
import { navigate, tokenInAddress } from "../../shared/router";
import { settings } from "../../shared/settings";
import { ActionForm, NameField, SheetPage, TextField } from "../../shared/ui";
import { suggestedRules } from "../rules/choice";
import { LONGEST_TITLE } from "./fields";
import { clubPath } from "./paths";

export function FoundClub() {
  const [name, setName] = useState("");
  const found = async () => {
    const body = { name, organiser: settings.value.name, rules: suggestedRules() };
    navigate(clubPath((await backend.foundClub({ body })).id, "members"), { replace: true });
  };
  return (
    <SheetPage title={t("club.found")}>
      <ActionForm label={t("club.found_it")} act={found}>
        <p>{t("club.intro")}</p>
        <TextField
          label={t("club.name")}
          required
          maxLength={LONGEST_TITLE}
          value={name}
          onChange={setName}
        />
        <NameField isNeeded />
      </ActionForm>
    </SheetPage>
  );
}

interface JoinProps {
  club: ClubState;
  /** A personal link names the member that it is for. */
  member?: string;
  onJoined(): void;
}

export function JoinClub({ club, member, onJoined }: JoinProps) {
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
    <SheetPage title={club.name}>
      <ActionForm label={t("club.join")} data-action="join" act={join}>
        <p>
          {linked
            ? t("club.personal_welcome", { name: linked.name })
            : t("club.invited", { count: club.members.length })}
        </p>
        {!linked && <NameField isNeeded />}
      </ActionForm>
    </SheetPage>
  );
}
