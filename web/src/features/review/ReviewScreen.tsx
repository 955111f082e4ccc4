import "./review.css";
import { useRef } from "preact/hooks";
import { backend, type Review, type RulesPage } from "../../backend";
import { language, t } from "../../shared/i18n";
import {
  Avatar,
  Icon,
  Link,
  PageBar,
  PageTitle,
  Pending,
  Problem,
  useLoaded,
  useTimeout,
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
      <PageBar
        to={review.is_table ? `/table/${id}` : "/"}
        label={t(review.is_table ? "review.back" : "app.home")}
      >
        {isOpen && (
          <Link to={reviewPath(id, review.seat)} class="button">
            {t("review.overview")}
          </Link>
        )}
      </PageBar>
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
        <ul class="ruled">
          {review.players.map((player, seat) => (
            <li key={seat}>
              <Link to={reviewPath(review.id, seat)}>
                <Avatar player={player} />
                <strong class="ellipsis">{player.name}</strong>
                <Icon name="next" />
              </Link>
            </li>
          ))}
        </ul>
      </section>
    </>
  );
}

/** Reads the review at once, and then keeps asking, since each answer brings one more deal. */
function useReview(id: string, seat: number | undefined, first: number) {
  const version = `${seat} ${first}`;
  const answered = useRef("");
  const read = async () => {
    const wait = answered.current === version;
    const review = await backend.readReview({ review_id: id, first, wait, seat });
    answered.current = version;
    return review;
  };
  const { value, problem, reload } = useLoaded(id, read, version);
  const review = seat === undefined || value?.seat === seat ? value : undefined;
  const hasMore = review && !review.is_done && !isSeatWanted(review, seat);
  useTimeout(hasMore ? 0 : null, reload, [value]);
  useTimeout(problem?.code.startsWith("limit.") ? BUSY_MS : null, reload, [problem]);
  return { review, problem, reload };
}
