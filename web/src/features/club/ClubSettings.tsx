import { backend, type ClubChanges, type ClubState } from "../../backend";
import { t } from "../../shared/i18n";
import { navigate } from "../../shared/router";
import { Link, Problem, Select, Switch, useAction } from "../../shared/ui";
import { LONGEST_TITLE, TextForm } from "./fields";
import { useRuleOptions } from "./GameChoice";
import { clubPath } from "./paths";

export function ClubSettings({ club, onChanged }: { club: ClubState; onChanged(): void }) {
  const { run, problem, isBusy } = useAction();
  const { options } = useRuleOptions(club);
  const club_id = club.id;
  const change = (body: ClubChanges) => backend.changeClub({ club_id, body }).then(onChanged);
  const startSeason = async (name: string) => {
    await backend.startSeason({ club_id, body: { name } });
    navigate(clubPath(club_id, "standings"));
  };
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
      <section class="sheet paper stack">
        <h2>{t("club.new_season")}</h2>
        <p class="muted">{t("club.new_season_help")}</p>
        <TextForm
          label={t("club.season_name")}
          action={t("club.start_season")}
          most={LONGEST_TITLE}
          save={startSeason}
        />
      </section>
    </>
  );
}
