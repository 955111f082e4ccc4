import "./review.css";
import { useEffect, useState } from "preact/hooks";
import {
  backend,
  type Message,
  Refusal,
  type Review,
  type RulesPage,
  reasonOf,
} from "../../backend";
import { language, t } from "../../shared/i18n";
import {
  Avatar,
  Icon,
  Link,
  PageTitle,
  Pending,
  Problem,
  SettingsButton,
  useLoaded,
} from "../../shared/ui";
import { reviewPath } from "../coach/paths";
import { DealViewer } from "./DealViewer";
import { Overview } from "./Overview";

const BUSY_MS = 3000;

/** `place` is a seat, a deal and a move, as far as the address gives them. */
export function ReviewScreen({ id, place }: { id: string; place: number[] }) {
  const [seat, deal, index] = place;
  const { review, problem, reload } = useReview(id, seat, deal ?? 0);
  const page = useLoaded(
    id,
    () => backend.readReviewRules({ review_id: id, lang: language() }),
    language(),
  );
  if (!review) return <Pending problem={problem} reload={reload} />;
  if (!page.value) return <Pending {...page} />;
  const isOpen = deal !== undefined && deal < review.deals.length;
  return (
    <main class={isOpen ? "page review viewing" : "page review"}>
      <div class="page-bar">
        <Link icon="back" to={review.is_table ? `/table/${id}` : "/"} class="button">
          {t(review.is_table ? "review.back" : "app.home")}
        </Link>
        {isOpen ? (
          <Link to={reviewPath(id, review.seat)} class="button">
            {t("review.overview")}
          </Link>
        ) : (
          <SettingsButton />
        )}
      </div>
      <Problem reason={problem} retry={reload} />
      {isOpen ? (
        <DealViewer
          key={`${seat} ${deal}`}
          review={review}
          page={page.value}
          number={deal}
          start={index}
        />
      ) : isSeatWanted(review, seat) ? (
        <WhosePlay review={review} page={page.value} />
      ) : (
        <Overview review={review} page={page.value} />
      )}
    </main>
  );
}

/** A record does not say which of its players is reading it. */
const isSeatWanted = (review: Review, seat?: number) => seat === undefined && !review.is_table;

function WhosePlay({ review, page }: { review: Review; page: RulesPage }) {
  return (
    <>
      <header class="stack review-head">
        <PageTitle text={`${t("review.title")} · ${page.name}`} />
      </header>
      <section class="sheet paper stack whose-play">
        <h2>{t("review.ask_whose")}</h2>
        <ul>
          {review.players.map((player, seat) => (
            <li key={seat}>
              <Link to={reviewPath(review.id, seat)} class="button">
                <Avatar player={player} />
                <span class="ellipsis">{player.name}</span>
                <Icon name="next" />
              </Link>
            </li>
          ))}
        </ul>
      </section>
    </>
  );
}

/** Asks again and again, since each answer brings one more deal. */
function useReview(id: string, seat: number | undefined, first: number) {
  const [state, setState] = useState<{ review?: Review; problem?: Message }>({});
  const [attempt, setAttempt] = useState(0);
  useEffect(() => {
    let isCurrent = true;
    const load = async () => {
      for (let wait = false; isCurrent; wait = true) {
        try {
          const review = await backend.readReview({ review_id: id, first, wait, seat });
          if (isCurrent) setState({ review });
          if (review.is_done || isSeatWanted(review, seat)) return;
        } catch (error) {
          const problem = reasonOf(error);
          if (isCurrent) setState((old) => ({ ...old, problem }));
          if (!(error instanceof Refusal) || !problem.code.startsWith("limit.")) return;
          await new Promise((resolve) => setTimeout(resolve, BUSY_MS));
        }
      }
    };
    void load();
    return () => {
      isCurrent = false;
    };
  }, [seat, first, attempt]);
  const review = seat === undefined || state.review?.seat === seat ? state.review : undefined;
  return { review, problem: state.problem, reload: () => setAttempt(attempt + 1) };
}
