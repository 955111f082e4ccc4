import "./doubles.css";
import { useLayoutEffect, useState } from "preact/hooks";
import { t } from "../../../shared/i18n";
import { nameOf } from "../../scores/words";
import type { ShownTable } from "../playback/scene";
import { doubledPairs, type Pair } from "./pairs";
import { useSize } from "./useSize";

export function Stake({ pair }: { pair: Pair }) {
  return <b class="stake">{pair.isMutual ? "×4" : "×2"}</b>;
}

/**
 * Names each pair of players with a double between them, the reader's first. It takes up to
 * `--double-lines` lines, and counts the pairs that are left over. The seats say the same in words.
 */
export function Doubles({ table, onOpen }: { table: ShownTable; onOpen?(): void }) {
  const pairs = doubledPairs(table.deal.doubles, table.seat);
  const [list, size] = useSize<HTMLUListElement>();
  const [leftOver, setLeftOver] = useState(0);
  useLayoutEffect(() => {
    const items = [...(list.current?.children ?? [])] as HTMLElement[];
    setLeftOver(items.filter((item) => item.offsetTop >= size.height - 1).length);
  }, [size, table.deal.doubles.join(" ")]);
  return (
    <div class="doubles" hidden={!pairs.length}>
      <ul ref={list} aria-hidden="true">
        {pairs.map((pair) => (
          <li
            key={`${pair.by} ${pair.of}`}
            class={pair.isOwn ? "paper" : undefined}
            data-double={`${pair.by},${pair.of}`}
          >
            <span class="ellipsis">{nameOf(table, pair.by)}</span> <Stake pair={pair} />{" "}
            <span class="ellipsis">{nameOf(table, pair.of)}</span>
          </li>
        ))}
      </ul>
      {leftOver > 0 && (
        <b class="left-over" aria-hidden="true">
          +{leftOver}
        </b>
      )}
      {onOpen && (
        <button type="button" tabIndex={-1} aria-label={t("table.seats")} onClick={onOpen} />
      )}
    </div>
  );
}
