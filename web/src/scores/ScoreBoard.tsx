import "./scores.css";
import type { RulesPage, TableState } from "../api/types";
import { plain, signed, t } from "../i18n";
import { contractOf, nameOf, tone } from "../table/words";
import { Icon } from "../ui/Icon";
import { runningTotals } from "./standings";

interface BoardProps {
  table: TableState;
  page: RulesPage;
}

export function ScoreBoard(props: BoardProps) {
  return (
    <>
      <Deals {...props} />
      {props.table.order === "choice" && <Ticks {...props} />}
    </>
  );
}

function Names({ table, corner }: { table: TableState; corner: string }) {
  return (
    <thead>
      <tr>
        <th scope="col">{corner}</th>
        {table.players.map(({ name }, seat) => (
          <th key={seat} scope="col" class="ellipsis" title={name}>
            {name}
          </th>
        ))}
      </tr>
    </thead>
  );
}

function Deals({ table, page }: BoardProps) {
  const totals = runningTotals(table);
  const isFixed = table.order === "fixed";
  const rows = Array.from(
    { length: isFixed ? table.deal_count : table.deal.index + 1 },
    (_, index) => {
      const isCurrent = index === table.deal.index && !table.deals[index];
      const known = table.deals[index] ?? (isCurrent ? table.deal : undefined);
      const id = known ? known.contract : (table.play[index % table.play.length] ?? null);
      return {
        index,
        isCurrent,
        name: contractOf(page, id)?.name ?? "…",
        declarer: known?.declarer,
      };
    },
  );
  return (
    <table class="board">
      <caption>
        {t(`board.${table.winner}`)} {table.deals.length > 0 && t("board.running")}
      </caption>
      <Names table={table} corner={t("board.deal")} />
      <tbody>
        {rows.map(({ index, isCurrent, name, declarer }) => (
          <tr key={index} class={isCurrent ? "current" : undefined}>
            <th scope="row">
              <span class="muted">{index + 1}.</span> {name}
              {!isFixed && declarer !== undefined && (
                <small class="muted ellipsis">{nameOf(table, declarer)}</small>
              )}
            </th>
            {table.players.map((_, seat) => {
              const score = table.deals[index]?.scores[seat];
              return (
                <td key={seat}>
                  {score !== undefined && (
                    <>
                      <span class={`number ${tone(table, score)}`}>{signed(score)}</span>
                      <small class="muted">
                        <span class="unseen">{t("board.total")} </span>
                        {plain(totals[index + 1]?.[seat] ?? 0)}
                      </small>
                    </>
                  )}
                </td>
              );
            })}
          </tr>
        ))}
      </tbody>
      <tfoot>
        <tr>
          <th scope="row">{t("board.total")}</th>
          {table.totals.map((total, seat) => (
            <td key={seat} class="number">
              {plain(total)}
            </td>
          ))}
        </tr>
      </tfoot>
    </table>
  );
}

function Ticks({ table, page }: BoardProps) {
  return (
    <table class="board ticks">
      <caption>{t("board.used")}</caption>
      <Names table={table} corner={t("board.contract")} />
      <tbody>
        {page.contracts.map(({ id, name, times }) => (
          <tr key={id}>
            <th scope="row">{name}</th>
            {table.deal.unused.map((slots, seat) => {
              const used = times - slots.filter((slot) => slot === id).length;
              return (
                <td key={seat}>
                  <span class="unseen">{t("board.used_of", { used, all: times })}</span>
                  {Array.from({ length: times }, (_, slot) => (
                    <span key={slot} class={slot < used ? "box ticked" : "box"}>
                      {slot < used && <Icon name="tick" />}
                    </span>
                  ))}
                </td>
              );
            })}
          </tr>
        ))}
      </tbody>
    </table>
  );
}
