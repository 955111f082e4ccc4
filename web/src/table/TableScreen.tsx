import { useEffect } from "preact/hooks";
import { request } from "../api/http";
import { type Joined, joinTable } from "../api/tables";
import type { RulesPage } from "../api/types";
import { useLoaded } from "../api/useLoaded";
import { preloadCourts } from "../cards/Card";
import { language, t } from "../i18n";
import { GameEnd } from "../scores/GameEnd";
import { type Store, useStore } from "../store";
import { Problem } from "../ui/controls";
import { PageBar } from "../ui/PageBar";
import { useSingleTaps } from "./input";
import { Table } from "./Table";
import { type Announcement, useDirector } from "./useDirector";

export function TableScreen({ id }: { id: string }) {
  const joined = useLoaded(id, () => joinTable(id));
  const page = useLoaded(language(), () =>
    request<RulesPage>(`/tables/${id}/rules?lang=${language()}`),
  );
  useEffect(preloadCourts, []);
  useSingleTaps();
  if (joined.value && page.value) return <Session joined={joined.value} page={page.value} />;
  const failed = joined.problem ? joined : page;
  return (
    <main class="page">
      {failed.problem && <PageBar />}
      <Problem reason={failed.problem} retry={failed.reload} />
    </main>
  );
}

function Session({ joined, page }: { joined: Joined; page: RulesPage }) {
  const { director, announcements, isConnected } = useDirector(joined, page);
  const scene = useStore(director.scene);
  if (scene.table.is_over) return <GameEnd table={scene.table} page={page} />;
  return (
    <>
      <Table director={director} scene={scene} page={page} />
      <Announcer announcements={announcements} />
      <div role="status">{!isConnected && <p class="offline paper">{t("table.offline")}</p>}</div>
    </>
  );
}

function Announcer({ announcements }: { announcements: Store<Announcement[]> }) {
  return (
    <div class="unseen" role="log" aria-live="polite" aria-label={t("table.moves")}>
      {useStore(announcements).map(({ id, text }) => (
        <p key={id}>{text}</p>
      ))}
    </div>
  );
}
