import { useEffect, useState } from "preact/hooks";
import { backend, type ClubState } from "../../backend";
import { t } from "../../shared/i18n";
import { newId } from "../../shared/ids";
import { typedName } from "../../shared/names";
import { navigate, tokenInAddress } from "../../shared/router";
import { settings } from "../../shared/settings";
import {
  ActionForm,
  Link,
  NameField,
  Pending,
  Problem,
  SheetPage,
  TextField,
  useLoaded,
} from "../../shared/ui";
import { suggestedRules } from "../rules/choice";
import { LONGEST_TITLE } from "./fields";
import { clubPath } from "./paths";

export function FoundClub() {
  const [name, setName] = useState("");
  const [attempt] = useState(newId);
  const found = async () => {
    const body = { name, organiser: settings.value.name, rules: suggestedRules(), attempt };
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
  const invitation = tokenInAddress();
  const checked = useLoaded(invitation, () =>
    backend.checkInvitation({ club_id: club.id, body: { invitation } }),
  );
  const join = async () => {
    const name = linked?.name ?? settings.value.name;
    await backend.addMember({ club_id: club.id, body: { name, invitation } });
    if (!typedName(settings.value.name)) settings.patch({ name });
    onJoined();
  };
  if (!isIn && checked.problem?.code === "club.wrong_invitation") {
    return (
      <SheetPage title={club.name}>
        <Problem reason={checked.problem} />
        <Link to={clubPath(club.id)} class="button">
          {t("club.visit")}
        </Link>
      </SheetPage>
    );
  }
  if (!checked.isLoaded) return <Pending {...checked} />;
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
