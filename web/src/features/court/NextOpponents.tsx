import { isMember, lineUp, pickedBots, readCourt, stepOf } from "../../shared/court";
import { t } from "../../shared/i18n";
import { Icon, useLoaded } from "../../shared/ui";
import { Members } from "./Members";

const total = (bots: string[]) => bots.reduce((sum, bot) => sum + stepOf(bot), 0);

/** After a game against these `bots`, says whom playing again brings, and if that is a step. */
export function NextOpponents({ bots }: { bots: string[] }) {
  const court = useLoaded("court", readCourt).value;
  if (!court) return null;
  const isPicked = pickedBots().length > 0;
  const next = isPicked ? bots : lineUp(court.nearest, bots.length);
  const change = bots.every(isMember) ? total(next) - total(bots) : 0;
  const move = change > 0 ? "up" : change < 0 ? "down" : "next";
  if (!next.some(isMember)) return null;
  return (
    <section class="sheet paper stack next-opponents" data-step={move} aria-live="polite">
      <h2 class="row">
        {move !== "next" && <Icon name={move} />}
        {t(`court.moves.${move}`)}
      </h2>
      <Members members={next.filter(isMember)} court={court} />
    </section>
  );
}
