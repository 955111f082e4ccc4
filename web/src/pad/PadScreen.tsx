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
import { PadClient } from "./client";
import { newId } from "./edits";
import { idOf, type RowId } from "./entries";
import { FixPlayers, FixPoints } from "./Fixes";
import { NextDeal } from "./NextDeal";
import { toldApart } from "./names";
import { outbox } from "./outbox";
import { Keepsakes, PadMenu, PadShare } from "./PadMenu";
import { RowDialog } from "./RowDialog";
import { Statistics } from "./Statistics";
import type { PadState } from "./types";
import { needsAnswer, WaitingList } from "./WaitingList";

/** `fixes` has it loaded again when the points may have changed. */
export const usePadRules = (id: string, fixes = 0) =>
  useLoaded(`${language()} ${fixes}`, () =>
    request<RulesPage>(`/pads/${id}/rules?lang=${language()}`),
  );

export function PadScreen({ id }: { id: string }) {
  const joined = useLoaded(id, () => joinPad(id));
  return joined.value ? <Pad {...joined.value} /> : <Pending {...joined} />;
}

/** The link that gives the pen. Its token is in the fragment, which no server is sent. */
export function TakingPen({ id }: { id: string }) {
  const taking = useLoaded(id, async () => {
    await takePen(id, location.hash.slice(1).replace(/[^\w-]/g, "") || "none");
    navigate(`/pad/${id}`, { replace: true });
  });
  return <Pending {...taking} />;
}

type Panel = "menu" | "share" | "players" | "points" | { row: RowId };

function Pad(joined: { pad: PadState; token: string | null }) {
  const [client] = useState(() => new PadClient(joined.pad, joined.token));
  useEffect(() => () => client.close(), []);
  const whole = useStore(client.writer.pad);
  useEffect(() => {
    if (whole.fixes !== joined.pad.fixes) client.checkPen().catch(() => {}); // a write checks too
  }, [whole.fixes]);
  useStore(outbox);
  useStore(client.writer.refusals);
  const awaited = useStore(client.awaited);
  const canWrite = useStore(client.token) !== null;
  const [panel, setPanel] = useState<Panel | null>(null);
  const rules = usePadRules(whole.id, whole.fixes);
  const page = rules.value;
  if (!page) return <Pending {...rules} />;
  const pad = { ...whole, players: toldApart(whole.players) };
  const waiting = client.writer.waiting.filter(({ row }) => row !== awaited);
  const parts = { client, pad, page, waiting, canWrite, onClose: () => setPanel(null) };
  const open = (row: RowId) => setPanel({ row });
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
        <WaitingList {...parts} shown={waiting.filter(needsAnswer)} onCorrect={open} />
        <NextDeal {...parts} />
        <WaitingList {...parts} shown={waiting.filter((e) => !needsAnswer(e))} onCorrect={open} />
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
        <Board pad={pad} page={page} canWrite={canWrite} onOpen={(row) => open(idOf(row))} />
        <p class="muted small">{t(canWrite ? "pad.tap_a_row" : "pad.following")}</p>
        {canWrite && (
          <button type="button" class="button" onClick={() => open(newId())}>
            <Icon name="plus" />
            {t("pad.free_row")}
          </button>
        )}
        {pad.is_over && <Keepsakes pad={pad} />}
      </section>
      {panel === "menu" && <PadMenu {...parts} onFix={setPanel} />}
      {panel === "players" && <FixPlayers {...parts} />}
      {panel === "points" && <FixPoints {...parts} />}
      {panel === "share" && <PadShare {...parts} />}
      {panel instanceof Object && <RowDialog {...parts} row={panel.row} />}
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
