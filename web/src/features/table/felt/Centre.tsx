import "./centre.css";
import type { Advice, RulesPage } from "../../../backend";
import { Fan } from "../../../shared/cards/Fan";
import { contractOf } from "../../rules/words";
import { nameOf } from "../../scores/words";
import { Choices } from "../play/Choices";
import { mustPass, type Scene } from "../playback/director";
import { Mat } from "./Mat";
import { Cut, Trick } from "./Trick";

interface CentreProps {
  scene: Scene;
  page: RulesPage;
  advice?: Advice;
  picked: string | null;
  onPlay(move: string): void;
}

/** The middle of the table: the trick, the layout, or a choice to make. */
export function Centre({ scene, page, advice, picked, onPlay }: CentreProps) {
  const { table, moment, isReady } = scene;
  const { tricks, layout } = table.deal;
  const contract = contractOf(page, table.deal.contract);
  const isCalling = !tricks && !layout && table.legal_moves.length > 0 && !mustPass(table);
  if (moment?.kind === "cut") {
    return (
      <div class="centre">
        <Cut table={table} round={moment.round} />
      </div>
    );
  }
  return (
    <div class="centre">
      {tricks && (
        <Trick
          table={table}
          plays={scene.trick}
          pointed={advice?.cards}
          winner={moment && "winner" in moment ? moment.winner : null}
          isCollected={moment?.kind === "collect"}
        />
      )}
      {layout && (
        <Mat
          rows={layout.rows}
          playable={isReady ? table.legal_moves : []}
          picked={picked}
          pointed={advice?.cards}
          onPlay={onPlay}
        />
      )}
      {isCalling && isReady && (
        <Choices key={table.seq} table={table} page={page} advice={advice} onPlay={onPlay} />
      )}
      {moment?.kind === "first_card" && table.first_card && (
        <p class="notice paper">
          <Fan cards={[table.first_card]} />
          <strong>{nameOf(table, table.deal.declarer)}</strong>
        </p>
      )}
      {moment?.kind === "contract" && contract && (
        <p class="notice paper">
          <Fan cards={contract.picture} />
          <strong>{contract.name}</strong>
          {contract.goal}
        </p>
      )}
    </div>
  );
}
