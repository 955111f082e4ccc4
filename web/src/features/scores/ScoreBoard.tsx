import "./scores.css";
import type { ComponentChildren } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import type { RulesPage, StartedTable } from "../../backend";
import { plain, signed, t } from "../../shared/i18n";
import { Dialog, Icon } from "../../shared/ui";
import { contractOf } from "../rules/words";
import { Breakdown } from "./Breakdown";
import { keepFitted } from "./fit";
import { afterDeal, runningTotals, type Scores, seatsInARow } from "./standings";
import { nameOf, tone } from "./words";

export function ScoreBoard({ table, page }: { table: StartedTable; page: RulesPage }) {
  const [opened, setOpened] = useState<number | null>(null);
  const result = table.deals[opened ?? -1];
  const isFixed = table.order === "fixed";
  const length = isFixed ? table.deal_count : table.deal.index + 1;
  const lines = Array.from({ length }, (_, index): Line => {
    const isCurrent = index === table.deal.index && !table.deals[index];
    const known = table.deals[index] ?? (isCurrent ? table.deal : undefined);
    const id = known ? known.contract : (table.play[index % table.play.length] ?? null);
    const declarer = isFixed ? undefined : known?.declarer;
    const open = table.deals[index] && (() => setOpened(index));
    return { number: index + 1, isCurrent, name: contractOf(page, id)?.name, declarer, open };
  });
  return (
    <>
      <ScoreTable scores={table} lines={lines} />
      {!isFixed && <Ticks scores={table} page={page} unused={table.deal.unused} />}
      {opened !== null && result && (
        <Dialog title={`${opened + 1}. ${lines[opened]?.name}`} onClose={() => setOpened(null)}>
          <Breakdown scores={afterDeal(table, opened)} result={result} withTotals />
        </Dialog>
      )}
    </>
  );
}

interface FrameProps {
  scores: Scores;
  /** How many characters a seat's column must hold. */
  characters: number;
  caption: string;
  corner: string;
  class?: string;
  children: ComponentChildren;
}

/** A table with a column for each seat. Its type shrinks a little to fit, and then it scrolls. */
export function Frame(props: FrameProps) {
  const { scores, characters, caption, corner, children } = props;
  const [frame, table] = [useRef<HTMLDivElement>(null), useRef<HTMLTableElement>(null)];
  const seats = scores.players.length;
  const names = scores.players.map(({ name }) => name);
  useLayoutEffect(
    () => (frame.current && table.current ? keepFitted(frame.current, table.current) : undefined),
    [names.join("\n"), characters],
  );
  const sizes = { "--seats": seats, "--characters": characters };
  return (
    <figure class={seatsInARow(names) < seats ? "board-frame crowded" : "board-frame"}>
      <figcaption>{caption}</figcaption>
      {/* biome-ignore lint/a11y/noNoninteractiveTabindex: the keyboard must be able to scroll it */}
      <div ref={frame} tabIndex={0} style={sizes}>
        <table ref={table} class={`board ${props.class ?? ""}`}>
          <thead>
            <tr>
              <th scope="col">{corner}</th>
              {names.map((name, seat) => (
                <th key={seat} scope="col">
                  <span class="name">{name}</span>
                </th>
              ))}
            </tr>
          </thead>
          {children}
        </table>
      </div>
    </figure>
  );
}

/** The heading of a row, whose points are those of the same row of `scores.deals`. */
interface Line {
  number?: number;
  name?: string;
  declarer?: number;
  tag?: string;
  isCurrent?: boolean;
  isBlank?: boolean;
  open?(): void;
}

export function ScoreTable({ scores, lines }: { scores: Scores; lines: Line[] }) {
  const totals = runningTotals(scores);
  const heading = ({ number, name = "…", declarer, tag }: Line) => (
    <>
      {number && <span class="muted">{number}.</span>} {name}
      {declarer !== undefined && <small class="muted whole-name">{nameOf(scores, declarer)}</small>}
      {tag && <em class="tag">{tag}</em>}
    </>
  );
  const numbers = [
    ...scores.deals.flatMap((deal) => deal.scores),
    ...totals.flat(),
    ...scores.totals,
  ];
  const characters = numbers.reduce((most, each) => Math.max(most, signed(each).length), 3);
  const caption = `${t(`board.${scores.winner}`)} ${scores.deals.length ? t("board.running") : ""}`;
  return (
    <Frame scores={scores} characters={characters} caption={caption} corner={t("board.deal")}>
      <tbody>
        {lines.map((line, place) => (
          <tr
            key={place}
            class={line.isCurrent ? "current" : line.open && "opens"}
            onClick={line.open}
          >
            <th scope="row">
              {line.open ? <button type="button">{heading(line)}</button> : heading(line)}
            </th>
            {scores.players.map((_, seat) => {
              const score = line.isBlank ? undefined : scores.deals[place]?.scores[seat];
              return (
                <td key={seat}>
                  {score !== undefined && (
                    <>
                      <span class={`number ${tone(scores, score)}`}>{signed(score)}</span>
                      <small class="muted">
                        <span class="unseen">{t("board.total")} </span>
                        {plain(totals[place + 1]?.[seat] ?? 0)}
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
          {scores.totals.map((total, seat) => (
            <td key={seat} class="number">
              {plain(total)}
            </td>
          ))}
        </tr>
      </tfoot>
    </Frame>
  );
}

export function Ticks(props: { scores: Scores; page: RulesPage; unused: string[][] }) {
  return (
    <Frame
      scores={props.scores}
      characters={3}
      caption={t("board.used")}
      corner={t("board.contract")}
    >
      <tbody>
        {props.page.contracts.map(({ id, name, times }) => (
          <tr key={id}>
            <th scope="row">{name}</th>
            {props.unused.map((slots, seat) => {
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
    </Frame>
  );
}
