import "./centre.css";
import type { RulesPage } from "../../../backend";
import { Fan } from "../../../shared/cards/Fan";
import type { Marks } from "../../coach/Options";
import { contractOf } from "../../rules/words";
import { nameOf } from "../../scores/words";
import { ClaimBanner } from "../dialogs/Claim";
import { ContractBanner, isBannerUp } from "../dialogs/ContractBanner";
import { Choices } from "../play/Choices";
import type { Picking } from "../play/usePick";
import type { Scene, ShownTable } from "../playback/scene";
import { Mat } from "./Mat";
import { Cut, Trick } from "./Trick";

interface CentreProps extends Picking {
  scene: Scene<ShownTable>;
  page: RulesPage;
  marks?: Marks;
}

export function Centre({ scene, page, marks, pick, choose }: CentreProps) {
  const { table, moment, isReady } = scene;
  const { tricks, layout } = table.deal;
  const contract = contractOf(page, table.deal.contract);
  const isCalling = !tricks && !layout && table.legal_moves.length > 0 && !table.forced;
  if (moment?.kind === "cut") return <Cut table={table} round={moment.round} />;
  return (
    <>
      {tricks && (
        <Trick
          table={table}
          plays={scene.trick}
          pointed={marks?.cards}
          winner={moment && "winner" in moment ? moment.winner : null}
          isCollected={moment?.kind === "collect"}
        />
      )}
      {layout && (
        <Mat
          rows={layout.rows}
          playable={isReady ? table.legal_moves : []}
          picked={pick?.card}
          pointed={marks?.cards}
          onPlay={choose}
        />
      )}
      {isCalling && isReady && (
        <Choices key={table.seq} table={table} page={page} marks={marks} onPlay={choose} />
      )}
      {moment?.kind === "first_card" && table.first_card && (
        <Notice cards={[table.first_card]} title={nameOf(table, table.deal.declarer)} />
      )}
      {contract && isBannerUp(scene) && <ContractBanner contract={contract} />}
      {moment?.kind === "claim" && <ClaimBanner table={table} {...moment} />}
    </>
  );
}

export function Notice({ cards, title, text }: { cards: string[]; title: string; text?: string }) {
  return (
    <p class="notice paper">
      <Fan cards={cards} />
      <strong>{title}</strong>
      {text}
    </p>
  );
}
