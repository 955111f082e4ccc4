import { backend, type Origin } from "../../backend";
import { t } from "../../shared/i18n";
import { useLoaded } from "../../shared/ui";
import { moveName, type Naming } from "./words";

interface AttemptProps {
  /** The practice table, whose deal is over. */
  id: string;
  origin: Origin;
  seat: number;
  naming: Naming;
}

/** Says whether "Try again" found the right move, which the deal's score alone does not tell. */
export function Attempt({ id, origin, seat, naming }: AttemptProps) {
  const read = (review_id: string) =>
    backend.readReviewedDeal({ review_id, number: origin.deal, seat });
  const { value } = useLoaded(id, () => Promise.all([read(origin.review), read(id)]));
  const [reviewed, tried] = value ?? [];
  const decision = reviewed?.decisions?.find(({ index }) => index === origin.index);
  const option = decision?.options.find(({ move }) => move === tried?.moves[origin.index]?.move);
  if (!option || tried?.by_bot.includes(origin.index)) return <p role="status" />;
  const isDoubling = tried?.positions[origin.index]?.phase === "doubling";
  const move = moveName(option.move, { ...naming, isDoubling });
  const found = option.move === decision?.best ? "drill.found" : "drill.found_as_good";
  return (
    <p role="status" class={option.cost ? "bad" : "good"}>
      <strong>{t(option.cost ? "drill.not_found" : found, { move })}</strong>
    </p>
  );
}
