import { t } from "../i18n";
import { Segments, Switch } from "../ui";
import { type Draft, toggled } from "./draft";
import type { DraftProps } from "./Editor";
import { KeyList, More, Select } from "./fields";

const PLAYER_COUNTS = [3, 4, 5, 6];
const DECKS = [32, 36, 52];
const FEW = [1, 2, 3, 4, 5, 6];

export function GameOptions({ draft, onChange }: DraftProps) {
  const set = (change: Partial<Draft>) => onChange({ ...draft, ...change });
  const { doubling } = draft;
  return (
    <div>
      <More title={t("house.table")}>
        <Segments
          label={t("house.deck")}
          options={DECKS}
          value={draft.deck}
          name={String}
          onChange={(deck) => set({ deck })}
        />
        <PlayerCounts value={draft.players} onChange={(players) => set({ players })} />
        <Segments
          label={t("house.direction")}
          options={["clockwise", "anticlockwise"] as const}
          value={draft.direction}
          name={(option) => t(`house.directions.${option}`)}
          onChange={(direction) => set({ direction })}
        />
        <More title={t("house.take_out")}>
          <p class="muted">{t("house.take_out_help")}</p>
          {draft.players.map((players) => (
            <KeyList
              key={players}
              label={t("house.with_players", { players })}
              draft={draft}
              groups={["cards"]}
              value={draft.remove[players] ?? []}
              onChange={(cards) => set({ remove: { ...draft.remove, [players]: cards } })}
            />
          ))}
        </More>
      </More>
      <More title={t("house.course")}>
        <Segments
          label={t("house.order")}
          options={["fixed", "choice"] as const}
          value={draft.order}
          name={(option) => t(`house.orders.${option}`)}
          onChange={(order) => set({ order })}
        />
        <Segments
          label={t("house.declarer")}
          options={["each_deal", "blocks"] as const}
          value={draft.declarer}
          name={(option) => t(`house.declarers.${option}`)}
          onChange={(declarer) => set({ declarer })}
        />
        <Select
          label={t("house.rounds")}
          options={FEW}
          value={draft.rounds}
          name={String}
          onChange={(rounds) => set({ rounds })}
        />
        <Segments
          label={t("house.winner")}
          options={["highest", "lowest"] as const}
          value={draft.winner}
          name={(option) => t(`house.winners.${option}`)}
          onChange={(winner) => set({ winner })}
        />
      </More>
      <More title={t("page.doubling.title")}>
        <Segments
          label={t("house.who")}
          options={["off", "declarer", "anyone"] as const}
          value={doubling.who}
          name={(option) => t(`house.whos.${option}`)}
          onChange={(who) => set({ doubling: { ...doubling, who } })}
        />
        {doubling.who !== "off" && (
          <>
            <Switch
              label={t("house.back")}
              value={doubling.back}
              onChange={(back) => set({ doubling: { ...doubling, back } })}
            />
            <Select
              label={t("house.owed")}
              options={[0, ...FEW]}
              value={doubling.owed}
              name={String}
              onChange={(owed) => set({ doubling: { ...doubling, owed } })}
            />
          </>
        )}
      </More>
    </div>
  );
}

function PlayerCounts({ value, onChange }: { value: number[]; onChange(counts: number[]): void }) {
  return (
    <fieldset>
      <legend class="label">{t("house.players")}</legend>
      <div class="segments">
        {PLAYER_COUNTS.map((count) => (
          <label key={count} class={value.includes(count) ? "chosen" : undefined}>
            <input
              type="checkbox"
              class="covering"
              checked={value.includes(count)}
              onChange={() => onChange(toggled(value, count, !value.includes(count)).sort())}
            />
            {count}
          </label>
        ))}
      </div>
    </fieldset>
  );
}
