import { useState } from "preact/hooks";
import { backend, type ClubMember, type ClubState, type MemberChanges } from "../../backend";
import { t } from "../../shared/i18n";
import { navigate } from "../../shared/router";
import {
  ActionButton,
  ConfirmButton,
  Dialog,
  IconButton,
  Link,
  LONGEST_NAME,
  offerUndo,
  Problem,
  Share,
  Switch,
  useAction,
  useLoaded,
} from "../../shared/ui";
import { TextForm } from "./fields";
import { clubPath } from "./paths";
import { byName } from "./words";

interface MembersProps {
  club: ClubState;
  onChanged(): void;
}

export function Members({ club, onChanged }: MembersProps) {
  const [edited, setEdited] = useState<string | null>(null);
  const { id: club_id, own } = club;
  const members = byName(club.members);
  const member = members.find((each) => each.member === edited);
  return (
    <>
      {own?.is_organiser && <Invitation club={club} onChanged={onChanged} />}
      <section class="sheet paper stack">
        <h2>{t("club.member_count", { count: members.length })}</h2>
        <ul class="member-list">
          {members.map(({ member, name, is_organiser, has_device }) => (
            <li key={member} class="row">
              <Link to={clubPath(club_id, "member", member)}>
                <strong>{name}</strong> {is_organiser && <em class="tag">{t("club.organiser")}</em>}{" "}
                {!has_device && <small class="muted">{t("club.no_device")}</small>}
              </Link>
              {(own?.is_organiser || own?.member === member) && (
                <IconButton
                  icon="pen"
                  label={t("club.edit_member", { name })}
                  onClick={() => setEdited(member)}
                />
              )}
            </li>
          ))}
        </ul>
        {own?.is_organiser && (
          <TextForm
            label={t("club.add_member")}
            action={t("club.add")}
            most={LONGEST_NAME}
            save={(name) => backend.addMember({ club_id, body: { name } }).then(onChanged)}
          />
        )}
      </section>
      {member && <EditMember {...{ club, member, onChanged }} onClose={() => setEdited(null)} />}
    </>
  );
}

function Invitation({ club: { id: club_id, members, edition }, onChanged }: MembersProps) {
  const shown = useLoaded(`${edition}`, () => backend.showInvitation({ club_id }));
  const [first] = useState({ isOpen: members.length < 3, edition });
  const [renewedTo, setRenewedTo] = useState<string>();
  const renew = async () => {
    setRenewedTo((await backend.renewInvitation({ club_id })).invitation);
    shown.reload();
    onChanged();
  };
  const isRenewed = renewedTo && renewedTo === shown.value?.invitation;
  const news = isRenewed ? "club.renewed" : edition !== first.edition && "club.link_changed";
  return (
    <details class="sheet paper club-invitation" open={first.isOpen}>
      <summary>
        <h2>{t("club.invite")}</h2>
      </summary>
      <div class="stack">
        {shown.value && (
          <Share
            path={`${clubPath(club_id, "join")}#${shown.value.invitation}`}
            label={t("club.invitation")}
          >
            <p>{t("club.invite_help")}</p>
          </Share>
        )}
        <Problem reason={shown.problem} retry={shown.reload} />
        <p role="status">{shown.value && news && <strong>{t(news)}</strong>}</p>
        <ActionButton icon="again" act={renew}>
          {t("club.renew")}
        </ActionButton>
        <p class="muted small">{t("club.renew_help")}</p>
      </div>
    </details>
  );
}

interface EditProps extends MembersProps {
  member: ClubMember;
  onClose(): void;
}

function EditMember({ club, member, onChanged, onClose }: EditProps) {
  const { run, problem, isBusy } = useAction();
  const [link, setLink] = useState<string | null>(null);
  const { name } = member;
  const whose = { club_id: club.id, member_id: member.member };
  const isOwn = member.member === club.own?.member;
  const change = (body: MemberChanges) => backend.changeMember({ ...whose, body }).then(onChanged);
  const makeLink = async () => setLink((await backend.makePersonalLink(whose)).invitation);
  const remove = async () => {
    await backend.removeMember(whose);
    onChanged();
    onClose();
    const restore = () => backend.restoreMember(whose).then(onChanged);
    const text = t(member.has_device ? "club.removed_with_links" : "club.removed", { name });
    offerUndo(member.member, text, restore);
  };
  // Somebody who has left has no right to undo it, so they are asked first.
  const leave = () => backend.removeMember(whose).then(() => navigate("/"));
  return (
    <Dialog title={name} onClose={onClose}>
      <TextForm
        label={t("club.member_name")}
        action={t("club.save")}
        most={LONGEST_NAME}
        saved={name}
        save={(name) => change({ name })}
      />
      {club.own?.is_organiser && member.has_device && (
        <Switch
          label={t("club.organiser")}
          value={member.is_organiser}
          disabled={isBusy}
          onChange={(is_organiser) => run(() => change({ is_organiser }))}
        />
      )}
      {link ? (
        <Share
          path={`${clubPath(club.id, "join", member.member)}#${link}`}
          label={t("club.personal_link")}
        >
          <p>{t("club.personal_link_help", { name })}</p>
        </Share>
      ) : (
        !isOwn && (
          <ActionButton icon="phone" act={makeLink}>
            {t("club.personal_link")}
          </ActionButton>
        )
      )}
      <Problem reason={problem} />
      {isOwn ? (
        <ConfirmButton icon="bin" label={t("club.leave")} act={leave}>
          <p>{t("club.leave_help")}</p>
        </ConfirmButton>
      ) : (
        <>
          <ActionButton icon="bin" act={remove}>
            {t("club.remove")}
          </ActionButton>
          {member.has_device && <p class="muted small">{t("club.remove_help", { name })}</p>}
        </>
      )}
    </Dialog>
  );
}
