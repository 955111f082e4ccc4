import "./pad.css";
import { useEffect, useState } from "preact/hooks";
import { request } from "../api/http";
import type { RulesPage } from "../api/types";
import { useLoaded } from "../api/useLoaded";
import { language, plain, signed, t } from "../i18n";
import { Link, navigate } from "../router";
import { Podium } from "../scores/Podium";
import { RaceChart } from "../scores/RaceChart";
import { ranking } from "../scores/standings";
import { useStore } from "../store";
import { PageTitle } from "../ui/controls";
import { Icon, IconButton } from "../ui/Icon";
import { Offline } from "../ui/Offline";
import { Pending } from "../ui/PageBar";
import { joinPad, takePen } from "./api";
import { Board, scoresOf } from "./Board";
import { outbox, PadClient } from "./client";
import { NextDeal, nextTurn } from "./NextDeal";
import { toldApart } from "./names";
import { Keepsakes, PadMenu, PadShare } from "./PadMenu";
import { type Opened, RowDialog } from "./RowDialog";
import { Statistics } from "./Statistics";
import type { PadState } from "./types";
import { Waiting } from "./Waiting";

export const usePadRules = (id: string) =>
  useLoaded(language(), () => request<RulesPage>(`/pads/${id}/rules?lang=${language()}`));

export function PadScreen({ id }: { id: string }) {
  const joined = useLoaded(id, () => joinPad(id));
  const page = usePadRules(id);
  if (!joined.value) return <Pending {...joined} />;
  return page.value ? <Pad {...joined.value} page={page.value} /> : <Pending {...page} />;
}

/** The link that gives the pen. Its token is in the fragment, which no server is sent. */
export function TakingPen({ id }: { id: string }) {
  const taking = useLoaded(id, async () => {
    await takePen(id, location.hash.slice(1).replace(/[^\w-]/g, "") || "none");
    navigate(`/pad/${id}`, { replace: true });
  });
  return <Pending {...taking} />;
}

function Pad({ page, ...joined }: { pad: PadState; token: string | null; page: RulesPage }) {
  const [client] = useState(() => new PadClient(joined.pad, joined.token));
  useEffect(() => () => client.close(), []);
  const whole = useStore(client.pad);
  const pad = { ...whole, players: toldApart(whole.players) };
  const awaited = useStore(client.awaited);
  const waiting = (useStore(outbox)[pad.id] ?? []).filter(({ key }) => key !== awaited);
  const [panel, setPanel] = useState<"menu" | "share" | Opened | null>(null);
  const parts = { client, pad, page, onClose: () => setPanel(null) };
  const canWrite = client.token !== null;
  return (
    <main class="page pad">
      <header class="pad-bar">
        <Link to="/" class="icon-button" label={t("app.home")}>
          <Icon name="back" />
        </Link>
        <PageTitle text={page.name} class="ellipsis" />
        <IconButton icon="people" label={t("house.share")} onClick={() => setPanel("share")} />
        <IconButton icon="menu" label={t("table.menu")} onClick={() => setPanel("menu")} />
      </header>
      <div class="stack pad-now">
        {pad.is_over ? <Podium scores={scoresOf(whole)} heading="h2" /> : <Totals pad={pad} />}
        <NextDeal {...parts} turn={nextTurn(pad, waiting)} />
        <Waiting {...parts} edits={waiting} onEdit={(edit) => setPanel({ edit })} />
        {pad.is_over && (
          <section class="sheet paper stack">
            <h2>{t("end.race")}</h2>
            <RaceChart scores={scoresOf(pad)} />
            <h2>{t("pad.statistics")}</h2>
            <Statistics pad={pad} page={page} />
          </section>
        )}
      </div>
      <section class="sheet paper stack pad-board">
        <h2>{t("board.title")}</h2>
        <Board pad={pad} page={page} canWrite={canWrite} onOpen={(row) => setPanel({ row })} />
        <p class="muted small">{t(canWrite ? "pad.tap_a_row" : "pad.following")}</p>
        {canWrite && (
          <button type="button" class="button" onClick={() => setPanel({})}>
            <Icon name="plus" />
            {t("pad.free_row")}
          </button>
        )}
        {pad.is_over && <Keepsakes pad={pad} />}
      </section>
      {panel === "menu" && <PadMenu {...parts} />}
      {panel === "share" && <PadShare {...parts} />}
      {panel instanceof Object && <RowDialog {...parts} {...panel} />}
      <Offline connection={client.connection} />
    </main>
  );
}

function Totals({ pad }: { pad: PadState }) {
  const places = ranking(scoresOf(pad));
  const leaders = places.filter(({ place }) => place === 1).map(({ seat }) => seat);
  const last = pad.deals.findLast(({ kind }) => kind !== "gap");
  return (
    <ul class="totals" aria-label={t("board.total")}>
      {pad.players.map((name, seat) => (
        <li key={seat} class={last && leaders.includes(seat) ? "leading" : undefined}>
          <span class="ellipsis">{name}</span> <b>{plain(pad.totals[seat] ?? 0)}</b>{" "}
          {last && <small class="muted">{signed(last.scores[seat] ?? 0)}</small>}
        </li>
      ))}
    </ul>
  );
}
