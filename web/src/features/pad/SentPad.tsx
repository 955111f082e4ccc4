import "./pad.css";
import { backend } from "../../backend";
import { inLanguage, plain, t } from "../../shared/i18n";
import { fragment, navigate } from "../../shared/router";
import { Button, Link, PageTitle, Pending, Problem, useAction, useLoaded } from "../../shared/ui";
import { seatsInARow } from "../scores/standings";
import { unpackPad } from "./link";
import { SHARING } from "./Sending";

/** Where the link leads that brings a device's pad. Nothing is stored until the reader says so. */
export function SentPad() {
  const packed = fragment().slice(1);
  const loaded = useLoaded(packed, async () => {
    const body = await unpackPad(packed);
    return { body, ...(await backend.checkPadCopy({ body })) };
  });
  const { run, problem, isBusy } = useAction();
  if (!loaded.value) return <Pending {...loaded} />;
  const { body, rules_name, players, totals, deals_done, deal_count } = loaded.value;
  const create = async () => {
    const { id } = await backend.receivePad({ body });
    navigate(`/pad/${id}${SHARING}`, { replace: true });
  };
  return (
    <main class="page pad sent-pad">
      <header class="pad-bar">
        <Link icon="back" to="/" class="icon-button" label={t("app.home")} />
        <PageTitle text={t("pad.tag")} class="ellipsis" />
      </header>
      <section class="sheet paper stack">
        <h2>{inLanguage(rules_name) || t("page.unnamed")}</h2>
        <p class="muted">{t("pad.send.entered", { done: deals_done, all: deal_count })}</p>
        <ul
          class="totals"
          style={{ "--seats": seatsInARow(players) }}
          aria-label={t("board.total")}
        >
          {players.map((name, seat) => (
            <li key={seat}>
              <span class="whole-name">{name}</span> <b>{plain(totals[seat] ?? 0)}</b>
            </li>
          ))}
        </ul>
        <p>{t("pad.send.ask", { server: location.host })}</p>
        <Problem reason={problem} />
        <Button
          class="primary large"
          data-action="send"
          disabled={isBusy}
          onClick={() => run(create)}
        >
          {t("pad.send.create")}
        </Button>
      </section>
    </main>
  );
}
