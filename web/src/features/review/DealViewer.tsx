// Shows one deal move by move, with all hands open.

import { useLayoutEffect, useState } from "preact/hooks";
import {
  backend,
  type DecisionData,
  type OpenDeal,
  type Review,
  type RulesPage,
} from "../../backend";
import { type Code, capitalised, t } from "../../shared/i18n";
import { fragment, keepPlace, navigate } from "../../shared/router";
import {
  Button,
  IconButton,
  type IconName,
  PageTitle,
  Problem,
  useListener,
  useLoaded,
} from "../../shared/ui";
import { Explained } from "../coach/Options";
import { ANSWER, reviewPath } from "../coach/paths";
import { rulesInLink, studyPath } from "../coach/study";
import { costAmount, moveName, type Naming } from "../coach/words";
import { contractOf } from "../rules/words";
import { OpenHands } from "./OpenHands";
import { TryAgain } from "./TryAgain";

interface ViewerProps {
  review: Review;
  page: RulesPage;
  number: number;
  start?: number;
}

export function DealViewer(props: ViewerProps) {
  const { review, number } = props;
  const loaded = useLoaded(
    `${number} ${review.seat}`,
    () => backend.readReviewedDeal({ review_id: review.id, number, seat: review.seat }),
    `${review.deals[number]?.lost !== null}`,
  );
  if (!loaded.value) return <Problem reason={loaded.problem} retry={loaded.reload} />;
  return <Steps {...props} deal={loaded.value} />;
}

function Steps({ review, page, number, start = 0, deal }: ViewerProps & { deal: OpenDeal }) {
  const last = deal.moves.length;
  const [index, setIndex] = useState(Math.min(start, last));
  const [answered, setAnswered] = useState(fragment() === ANSWER ? [start] : []);
  const mistakes = (deal.decisions ?? [])
    .filter((each) => each.is_mistake)
    .map((each) => each.index);
  const [earlier, later] = [mistakes.findLast((n) => n < index), mistakes.find((n) => n > index)];
  const go = (to?: number) => to !== undefined && setIndex(Math.max(Math.min(to, last), 0));
  const turnTo = (other: number) =>
    review.deals[other] && navigate(reviewPath(review.id, review.seat, other), { replace: true });
  const isAnswered = answered.includes(index);
  useLayoutEffect(() => {
    keepPlace(reviewPath(review.id, review.seat, number, index) + (isAnswered ? ANSWER : ""));
  }, [index, isAnswered]);
  useLayoutEffect(() => void go(start), [start]);

  useListener("keydown", (event) => {
    const action = {
      ArrowLeft: () => go(index - 1),
      ArrowRight: () => go(index + 1),
      ArrowUp: () => go(earlier),
      ArrowDown: () => go(later),
      Home: () => go(0),
      End: () => go(last),
      PageUp: () => turnTo(number - 1),
      PageDown: () => turnTo(number + 1),
    }[event.key];
    if (!action || event.altKey || event.ctrlKey || event.metaKey) return;
    event.preventDefault();
    action();
  });

  const [position, next] = [deal.positions[index], deal.moves[index]];
  const decision = deal.decisions?.find((each) => each.index === index);
  const naming = { players: review.players, page, isDoubling: position?.phase === "doubling" };
  const isHidden = decision?.is_mistake && !isAnswered;
  const shown = isHidden ? undefined : decision;
  const name = contractOf(page, review.deals[number]?.contract)?.name ?? "";
  const analyse = async () => {
    const { rules, at, ...given } = deal.position;
    navigate(studyPath({ ...given, rules: await rulesInLink(rules), at: at + index, lines: [] }));
  };
  const step = (icon: IconName, label: Code, to?: number) => (
    <IconButton icon={icon} label={t(label)} disabled={to === undefined} onClick={() => go(to)} />
  );
  return (
    <>
      <header class="viewer-head">
        <IconButton
          icon="back"
          label={t("review.previous_deal")}
          disabled={number === 0}
          onClick={() => turnTo(number - 1)}
        />
        <PageTitle text={`${number + 1}. ${name}`} />
        <IconButton
          icon="next"
          label={t("review.next_deal")}
          disabled={number === review.deals.length - 1}
          onClick={() => turnTo(number + 1)}
        />
      </header>
      <OpenHands
        deal={deal}
        index={index}
        naming={naming}
        best={shown?.cost || shown?.lapse ? shown.options[0]?.move : undefined}
        pointed={shown?.cards}
      />
      <div class="stepper paper">
        <div class="track">
          <input
            type="range"
            aria-label={t("review.position")}
            max={last}
            value={index}
            onInput={(event) => go(event.currentTarget.valueAsNumber)}
          />
          {mistakes.map((at) => (
            <span key={at} class="mark" style={{ "--at": at / last }} />
          ))}
        </div>
        {step("first", "review.previous_mistake", earlier)}
        {step("back", "review.previous", index - 1)}
        {step("next", "review.next", index + 1)}
        {step("last", "review.next_mistake", later)}
      </div>
      <section class="sheet paper stack verdict">
        <p aria-live="polite" class={decision?.is_mistake ? "bad" : undefined}>
          <strong>{headline(next, decision, naming, deal.by_bot.includes(index))}</strong>
        </p>
        {decision?.is_mistake && (
          <div class="buttons">
            <TryAgain id={review.id} deal={number} index={index} />
            {isHidden && (
              <Button onClick={() => setAnswered([...answered, index])}>{t("review.show")}</Button>
            )}
          </div>
        )}
        {shown && (
          <Explained advice={shown} naming={naming} winner={review.winner} played={shown.move} />
        )}
        <Button icon="cards" onClick={analyse}>
          {t("analysis.from_review")}
        </Button>
        {!deal.decisions && <p class="muted">{t("hint.thinking")}</p>}
        <p class="muted small keys">{t("review.keys")}</p>
      </section>
    </>
  );
}

function headline(
  next: OpenDeal["moves"][number] | undefined,
  judged: DecisionData | undefined,
  naming: Naming,
  isByBot: boolean,
) {
  if (!next) return t("review.end");
  const move = moveName(next.move, naming);
  const name = naming.players[next.seat]?.name;
  if (!judged) return t(isByBot ? "review.next_by_bot" : "review.next_move", { name, move });
  if (judged.lapse && !judged.cost) return capitalised(t("review.small_slip", { move }));
  const code = judged.is_mistake ? "review.mistake" : judged.cost ? "review.slip" : "review.good";
  return capitalised(t(code, { move, points: costAmount(judged.cost) }));
}
