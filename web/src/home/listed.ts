// Tables and score pads as the home page lists them, and what it says of each.
import { backend, type ListedPad, type ListedTable } from "../backend";
import { inLanguage, t } from "../i18n";
import { hasWaiting } from "../pad/outbox";
import { ranking } from "../scores/standings";

export interface Listed extends Omit<ListedPad, "token"> {
  path: string;
  /** Those whose names tell it from the others. */
  people: number[];
  seat?: number;
  token?: string;
  totals?: number[];
  occasion?: ListedTable["occasion"];
  is_waiting?: boolean;
  is_passed_round?: boolean;
  tag?: string;
  forget(): Promise<unknown>;
}

export function listed(
  tables: Omit<ListedTable, "token">[],
  pads: Omit<ListedPad, "token">[],
): Listed[] {
  return [
    ...tables.flatMap((game) =>
      game.occasion === "practice"
        ? []
        : {
            tag: game.occasion ? t(`contest.kinds.${game.occasion}`) : undefined,
            ...game,
            path: `/table/${game.id}`,
            forget: () => backend.forgetTable({ table_id: game.id }),
          },
    ),
    ...pads.map((pad) => ({
      ...pad,
      path: `/pad/${pad.id}`,
      people: [...pad.players.keys()],
      tag: t(hasWaiting(pad.id) ? "pad.waiting" : "pad.tag"),
      forget: () => backend.forgetPad({ pad_id: pad.id }),
    })),
  ].sort((a, b) => b.played_at - a.played_at);
}

export const rulesName = (game: Listed): string => inLanguage(game.rules_name) || t("page.unnamed");

export const isOver = (game: Listed): boolean => game.winners.length > 0;

/** A pad, or a table that is passed round, is nobody's own. */
const ownSeat = (game: Listed) => (game.is_passed_round ? undefined : game.seat);

export const isWon = (game: Listed): boolean => game.winners.includes(ownSeat(game) ?? -1);

export function progress(game: Listed): string {
  if (game.is_waiting) return t("friends.waiting");
  return t("table.deal_of", { deal: game.deals_done + 1, all: game.deal_count });
}

export function result(game: Listed): string {
  const { winners, totals = [], players } = game;
  if (!game.deals_done) return t("home.no_deals");
  const seat = ownSeat(game);
  if (seat === undefined) {
    return t("home.won_by", { names: winners.map((n) => players[n]), count: winners.length });
  }
  const points = t("home.points", { count: totals[seat] });
  if (isWon(game)) return `${t("home.you_won")} · ${points}`;
  const winner = totals[winners[0] ?? 0] === Math.max(...totals) ? "highest" : "lowest";
  const place = ranking({ totals, winner }).find((each) => each.seat === seat)?.place;
  return t("home.result", { place, players: players.length, points });
}
