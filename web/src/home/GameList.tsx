import { useState } from "preact/hooks";
import { backend, isOnDevice, type ListedPad, type ListedTable } from "../backend";
import { inLanguage, language, t } from "../i18n";
import { hasWaiting } from "../pad/outbox";
import { hasServer } from "../site";
import { Button, ConfirmDialog, Icon, IconButton, Link } from "../ui";

const SHOWN_AT_FIRST = 2;

/** A table or a score pad, as the home page lists it. */
export interface Listed extends Omit<ListedPad, "token"> {
  path: string;
  /** Those whose names tell it from the others. */
  people: number[];
  seat?: number;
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

interface GameListProps {
  title: string;
  games: Listed[];
  onChange(): void;
}

export function GameList({ title, games, onChange }: GameListProps) {
  const [showsAll, setShowsAll] = useState(false);
  const [leaving, setLeaving] = useState<Listed | null>(null);
  const close = () => setLeaving(null);
  if (!games.length) return null;
  return (
    <section class="game-list">
      <h2>{title}</h2>
      <ul>
        {(showsAll ? games : games.slice(0, SHOWN_AT_FIRST)).map((game) => (
          <li key={game.id}>
            <Link to={game.path}>
              <span>
                <strong>{rulesName(game)}</strong> {game.tag && <em class="tag">{game.tag}</em>}{" "}
                {hasServer && isOnDevice(game.id) && <em class="tag">{t("device.tag")}</em>}{" "}
                {game.is_damaged && <em class="tag">{t("home.damaged")}</em>}
                {game.people.length > 1 && (
                  <small class="ellipsis">
                    {game.people.map((seat) => game.players[seat]).join(", ")}
                  </small>
                )}
                <small class="muted">
                  {game.is_damaged ? when(game) : `${standing(game)} · ${when(game)}`}
                </small>
              </span>
              <Icon name="next" />
            </Link>
            <IconButton icon="bin" label={t("home.forget")} onClick={() => setLeaving(game)} />
          </li>
        ))}
      </ul>
      {!showsAll && games.length > SHOWN_AT_FIRST && (
        <Button onClick={() => setShowsAll(true)}>
          {t("home.show_all", { count: games.length })}
        </Button>
      )}
      {leaving && (
        <ConfirmDialog
          title={t("home.forget")}
          warning={t(isOnDevice(leaving.id) ? "device.forget_warning" : "home.forget_warning", {
            name: rulesName(leaving),
            when: when(leaving),
          })}
          action={t("app.remove")}
          onConfirm={() => leaving.forget().then(onChange).then(close)}
          onClose={close}
        />
      )}
    </section>
  );
}

const rulesName = (game: Listed): string => inLanguage(game.rules_name) || t("page.unnamed");

const when = (game: Listed): string =>
  new Date(game.played_at * 1000).toLocaleString(language(), {
    month: "short",
    day: "numeric",
    hour: "numeric",
    minute: "2-digit",
  });

function standing(game: Listed): string {
  if (game.is_waiting) return t("friends.waiting");
  if (!game.winners.length) {
    return t("table.deal_of", { deal: game.deals_done + 1, all: game.deal_count });
  }
  if (!game.is_passed_round && game.winners.includes(game.seat ?? -1)) return t("home.you_won");
  const names = game.winners.map((seat) => game.players[seat]);
  return t("home.won_by", { names, count: names.length });
}
