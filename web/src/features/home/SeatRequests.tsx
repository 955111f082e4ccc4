// Requests for seats show on the home pages of those who make them and those who can answer.
import { useEffect, useRef } from "preact/hooks";
import { backend, type OpenRequest } from "../../backend";
import { t } from "../../shared/i18n";
import { hasServer } from "../../shared/site";
import { ActionButton, Link, useLoaded, useRefresh } from "../../shared/ui";
import { Answers } from "../table/room/guests/GuestList";
import { questionAbout, requestInWords } from "../table/room/guests/guests";
import { rulesName } from "./listed";

const LOOK_MS = 4000;

interface Requests {
  requests: OpenRequest[];
  reload(): void;
}

/** It keeps looking only if a request may come or end. `onEnd` hears that a seat may have passed. */
export function useSeatRequests(playsWithOthers: boolean, onEnd: () => void): Requests {
  const { value: requests = [], reload } = useLoaded("requests", async () =>
    hasServer ? await backend.listSeatRequests() : [],
  );
  useRefresh(reload, playsWithOthers || requests.length ? LOOK_MS : undefined);
  const before = useRef(0);
  useEffect(() => {
    if (requests.length < before.current) onEnd();
    before.current = requests.length;
  }, [requests.length]);
  return { requests, reload };
}

export function SeatRequests({ requests, reload }: Requests) {
  return (
    <>
      {requests.map((each) => (
        <SeatRequest key={`${each.table_id} ${each.guest}`} request={each} reload={reload} />
      ))}
    </>
  );
}

function SeatRequest({ request, reload }: { request: OpenRequest; reload(): void }) {
  const { table_id, token, role, company } = request;
  const guest = company.guests.find(({ id }) => id === request.guest);
  if (!guest) return null;
  const question = questionAbout(company, guest, (seat) =>
    backend.giveSeat({ table_id, token, guest: guest.id, body: { seat } }).then(reload),
  );
  const withdraw = () => backend.askForSeat({ table_id, token, body: { seat: null } }).then(reload);
  const words = {
    answers: question.text,
    asks: requestInWords(company),
    holds: t("guests.asks_for_yours", { number: guest.id }),
  };
  const people = company.players.flatMap(({ name, bot }) => (name && !bot ? name : []));
  return (
    <section class="paper seat-question" aria-label={t("guests.request")}>
      <p>
        <span role={role === "asks" ? "status" : "alert"}>{words[role]}</span>
        <Link to={`/table/${table_id}`} class="block ellipsis small">
          {rulesName(request)} · {people.join(", ")}
        </Link>
      </p>
      {role === "answers" && <Answers question={question} />}
      {role === "asks" && (
        <div class="replies">
          <ActionButton act={withdraw}>
            {t(guest.seat === null ? "app.close" : "app.cancel")}
          </ActionButton>
        </div>
      )}
      {role === "holds" && (
        <div class="replies">
          <Link to={`/table/${table_id}`} class="button primary">
            {t("guests.keep_seat")}
          </Link>
        </div>
      )}
    </section>
  );
}
