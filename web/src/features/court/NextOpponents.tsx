import { isMember, lineUp, pickedBots, readCourt, stepOf } from "../../shared/court";
import { t } from "../../shared/i18n";
import { useLoaded } from "../../shared/ui";
import { Members } from "./Members";

const total = (bots: string[]) => bots.reduce((sum, bot) => sum + stepOf(bot), 0);

/** After a game against these `bots`, gives whom playing again brings, and the step in words. */
export function useNextOpponents(bots: string[]) {
  const isPicked = pickedBots().length > 0;
  const isWanted = bots.some((bot) => !isPicked || isMember(bot));
  const court = useLoaded(`${isWanted}`, async () => (isWanted ? readCourt() : null)).value;
  if (!court) return null;
  const next = isPicked ? bots : lineUp(court.nearest, bots.length);
  const change = bots.every(isMember) ? total(next) - total(bots) : 0;
  const step = change ? t(change > 0 ? "court.up" : "court.down") : null;
  return { court, members: next.filter(isMember), step };
}

export function NextOpponents(next: NonNullable<ReturnType<typeof useNextOpponents>>) {
  return (
    <section class="sheet paper stack next-opponents">
      <h2>{t("court.next")}</h2>
      <Members members={next.members} court={next.court} />
    </section>
  );
}
