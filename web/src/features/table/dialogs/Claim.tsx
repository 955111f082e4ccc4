// When the rest of a deal is certain, a player may lay the cards down. The state says when.
import "./banners.css";
import type { LaidDown } from "../../../backend";
import { t } from "../../../shared/i18n";
import { Button } from "../../../shared/ui";
import type { Picking } from "../play/usePick";
import type { Scene, ShownTable } from "../playback/scene";
import { about, kindOfPlay } from "../words";
import { CardRow } from "./Hands";

export function ClaimOffer({ scene, choose }: { scene: Scene; choose: Picking["choose"] }) {
  if (!scene.isReady || !scene.table.can_claim) return null;
  return (
    <Button class="primary claim-offer" data-action="claim" onClick={() => choose("claim")}>
      {t(`claim.offer.${kindOfPlay(scene.table)}`)}
    </Button>
  );
}

export function ClaimBanner({ table, seat, cards }: LaidDown & { table: ShownTable }) {
  return (
    <div class="banner claim-banner paper">
      <strong>{about(table, seat, "claim.laid")}</strong>
      <CardRow cards={cards} />
    </div>
  );
}
