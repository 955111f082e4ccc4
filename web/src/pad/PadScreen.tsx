import "./pad.css";
import { useEffect, useState } from "preact/hooks";
import { backend, type PadState } from "../backend";
import { language, plain, signed, t } from "../i18n";
import { navigate, tokenInAddress } from "../router";
import { Podium } from "../scores/Podium";
import { RaceChart } from "../scores/RaceChart";
import { ranking } from "../scores/standings";
import { Button, IconButton, Link, Offline, PageTitle, Pending, useLoaded } from "../ui";
import { Board, scoresOf } from "./Board";
import { PadClient, tokenFor } from "./client";
import { newId } from "./edits";
import { idOf, type RowId } from "./entries";
import { FixPlayers, FixPoints } from "./Fixes";
import { NextDeal } from "./NextDeal";
import { toldApart } from "./names";
import { Exports, PadMenu } from "./PadMenu";
import { PadShare } from "./PadShare";
import { RowDialog } from "./RowDialog";
import { Statistics } from "./Statistics";
import { needsAnswer, WaitingList } from "./WaitingList";

/** `fixes` has it loaded again when the points may have changed. */
export const usePadRules = (id: string, fixes = 0) =>
  useLoaded(`${language()} ${fixes}`, () => backend.readPadRules({ pad_id: id, lang: language() }));

export function PadScreen({ id }: { id: string }) {
  const joined = useLoaded(id, () => Promise.all([backend.readPad({ pad_id: id }), tokenFor(id)]));
  return joined.value ? (
    <Pad pad={joined.value[0]} token={joined.value[1]} />
  ) : (
    <Pending {...joined} />
  );
}

/** Where the link leads that lets another device write on the pad. */
export function TakingPen({ id }: { id: string }) {
  const taking = useLoaded(id, async () => {
    await backend.takePen({ pad_id: id, token: tokenInAddress() });
    navigate(`/pad/${id}`, { replace: true });
  });
  return <Pending {...taking} />;
}

type Panel = "menu" | "share" | "players" | "points" | { row: RowId };

function Pad(joined: { pad: PadState; token: string | null }) {
  const [client] = useState(() => new PadClient(joined.pad, joined.token));
  useEffect(() => () => client.close(), []);
  const whole = client.writer.pad.value;
  useEffect(() => {
    if (whole.fixes !== joined.pad.fixes) client.refreshToken().catch(() => {}); // a write checks too
  }, [whole.fixes]);

  const awaited = client.awaited.value;
  const canWrite = client.token.value !== null;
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
        <Link icon="back" to="/" class="icon-button" label={t("app.home")} />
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
          <Button icon="plus" onClick={() => open(newId())}>
            {t("pad.free_row")}
          </Button>
        )}
        {pad.is_over && <Exports pad={pad} />}
      </section>
      {panel === "menu" && <PadMenu {...parts} onFix={setPanel} />}
      {panel === "players" && <FixPlayers {...parts} />}
      {panel === "points" && <FixPoints {...parts} />}
      {panel === "share" && <PadShare {...parts} />}
      {panel instanceof Object && <RowDialog {...parts} row={panel.row} />}
      <Offline {...client.connection.value} />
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
