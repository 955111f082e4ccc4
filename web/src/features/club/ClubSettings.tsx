import { useState } from "preact/hooks";
import { backend, type ClubChanges, type ClubState } from "../../backend";
import { t } from "../../shared/i18n";
import { navigate } from "../../shared/router";
import {
  Button,
  Confirm,
  ConfirmButton,
  Link,
  Problem,
  Select,
  Switch,
  submitted,
  TextField,
  useAction,
} from "../../shared/ui";
import { LONGEST_TITLE, TextForm } from "./fields";
import { useRuleOptions } from "./games/GameChoice";
import { clubPath } from "./paths";

export function ClubSettings({ club, onChanged }: { club: ClubState; onChanged(): void }) {
  const { run, problem, isBusy } = useAction();
  const { options } = useRuleOptions(club);
  const club_id = club.id;
  const change = (body: ClubChanges) => backend.changeClub({ club_id, body }).then(onChanged);
  const none = { name: club.rules ? "" : t("club.no_rules"), source: undefined };
  const listed = club.rules ? options : [none, ...options];
  return (
    <>
      <section class="sheet paper stack">
        <TextForm
          label={t("club.name")}
          action={t("club.save")}
          most={LONGEST_TITLE}
          saved={club.name}
          save={(name) => change({ name })}
        />
        <Select
          label={t("club.house_rules")}
          options={listed}
          value={listed[0] ?? none}
          name={({ name }) => name}
          onChange={({ source }) => source && run(() => change({ rules: source }))}
        />
        <p class="muted small">
          {t("club.house_rules_help")} <Link to="/rules">{t("house.make")}</Link>
        </p>
        <Switch
          label={t("club.listed")}
          value={club.is_listed}
          disabled={isBusy}
          onChange={(is_listed) => run(() => change({ is_listed }))}
        />
        <p class="muted small">{t("club.listed_help")}</p>
        {club.is_listed && (
          <p role="status">{t(club.is_approved ? "club.approved" : "club.awaits_approval")}</p>
        )}
        <Problem reason={problem} />
      </section>
      <NewSeason club={club} />
      <ConfirmButton
        icon="bin"
        label={t("club.delete")}
        title={t("club.delete_question", { name: club.name })}
        act={() => backend.deleteClub({ club_id }).then(() => navigate("/", { replace: true }))}
      >
        <p>{t("club.delete_help")}</p>
      </ConfirmButton>
    </>
  );
}

function NewSeason({ club }: { club: ClubState }) {
  const [name, setName] = useState("");
  const [isAsking, setAsking] = useState(false);
  const start = async () => {
    await backend.startSeason({ club_id: club.id, body: { name } });
    navigate(clubPath(club.id, "standings"));
  };
  return (
    <section class="sheet paper stack">
      <h2>{t("club.new_season")}</h2>
      <p class="muted">{t("club.new_season_help")}</p>
      <form class="inline-form text-form" onSubmit={submitted(() => setAsking(true))}>
        <TextField
          label={t("club.season_name")}
          required
          maxLength={LONGEST_TITLE}
          value={name}
          onChange={setName}
        />
        <Button type="submit">{t("club.start_season")}</Button>
      </form>
      {isAsking && (
        <Confirm
          label={t("club.start_season")}
          title={t("club.start_season_question", { name: name.trim() })}
          act={start}
          onClose={() => setAsking(false)}
        >
          <p>{t("club.new_season_help")}</p>
          {(club.games.length > 0 || club.playing.length > 0) && (
            <p>{t("club.games_in_play_move")}</p>
          )}
        </Confirm>
      )}
    </section>
  );
}
