import { Refusal, said } from "../../../backend";
import { offerUndo } from "../../../shared/ui";
import type { Draft } from "../draft";
import { draftOf, saveChange } from "../saved";

let lastNotice = 0;

/**
 * Saves the draft `without` something. `putBack` is given the draft as it is at the Undo, so that no
 * later change is lost, and gives nothing if the thing's place has gone too.
 */
export function saveRemoval(
  without: Draft,
  text: string,
  putBack: (now: Draft) => Draft | undefined,
) {
  saveChange(without);
  offerUndo(`editor ${++lastNotice}`, text, () => {
    const now = draftOf(without.key);
    const restored = now && putBack(now);
    if (!restored) throw new Refusal(409, said("house.undo.no_place"));
    saveChange(restored);
  });
}
