import { useState } from "preact/hooks";
import { signed, t } from "../../../shared/i18n";
import { Button, Icon, IconButton } from "../../../shared/ui";
import type { Draft, Slot } from "../draft";
import { saveChange } from "../saved";
import { ContractForm } from "./ContractForm";
import { contractName, faultOf } from "./names";
import {
  saladsWith,
  withNewContract,
  withoutSlot,
  withRepeat,
  withSlotBack,
  withSlotMoved,
} from "./slots";
import { saveRemoval } from "./undo";
import type { Check } from "./useCheck";

const KINDS = ["tricks", "salad", "layout"] as const;

export function ContractList({ draft, check }: { draft: Draft; check: Check }) {
  const [openKey, setOpenKey] = useState<number | null>(null);
  const add = (kind: (typeof KINDS)[number]) => {
    const grown = withNewContract(draft, kind, t(`house.new_names.${kind}`));
    saveChange(grown);
    setOpenKey(grown.slots.at(-1)?.key ?? null);
  };
  return (
    <section class="stack">
      <h2>{t("page.contracts")}</h2>
      <ol class="stack slots">
        {draft.slots.map((slot) => (
          <Line
            key={slot.key}
            {...{ draft, check, slot }}
            isOpen={slot.key === openKey}
            onOpen={(isOpen) => setOpenKey(isOpen ? slot.key : null)}
          />
        ))}
      </ol>
      <fieldset>
        <legend class="label">{t("house.add_contract")}</legend>
        <div class="buttons add-contract">
          {KINDS.map((kind) => (
            <Button icon="plus" key={kind} onClick={() => add(kind)}>
              {t(`house.kinds.${kind}`)}
            </Button>
          ))}
        </div>
      </fieldset>
    </section>
  );
}

interface LineProps {
  draft: Draft;
  slot: Slot;
  check: Check;
  isOpen: boolean;
  onOpen(isOpen: boolean): void;
}

function Line({ draft, slot, check, isOpen, onOpen }: LineProps) {
  const [picked, setPicked] = useState<number>();
  const contract = draft.contracts.find(({ id }) => id === slot.id);
  if (!contract) return null;
  const name = contractName(contract);
  const fault = faultOf(draft, check.problem);
  const isFaulty = fault.contract === contract;
  const count = draft.players.find((each) => isOpen && each === picked);
  const toggle = () => {
    setPicked(isFaulty ? fault.count : undefined);
    onOpen(!isOpen);
  };
  const switchTo = (isOn: boolean) =>
    saveChange(draft, { slots: draft.slots.map((s) => (s === slot ? { ...s, isOn } : s)) });
  const move = (step: number, button: Element | null) => {
    saveChange(withSlotMoved(draft, slot, step));
    // Moving an element in the page drops its focus.
    requestAnimationFrame(() => button instanceof HTMLElement && button.focus());
  };
  const remove = () => {
    const without = withoutSlot(draft, slot);
    const isGone = without.contracts.length < draft.contracts.length;
    const names = isGone ? saladsWith(draft, slot.id).map(contractName) : [];
    const text = t(names.length ? "house.undo.also_from" : "house.undo.removed", { name, names });
    onOpen(false);
    saveRemoval(without, text, (now) => withSlotBack(now, draft, slot));
  };
  return (
    <li class={`slot-line ${slot.isOn ? "" : "off"} ${isFaulty ? "faulty" : ""}`}>
      <div class="row slot-head">
        <input
          type="checkbox"
          class="toggle"
          aria-label={t("house.play_it", { name })}
          checked={slot.isOn}
          onChange={() => switchTo(!slot.isOn)}
        />
        <button type="button" class="slot-title" aria-expanded={isOpen} onClick={toggle}>
          <strong>
            {name} <Icon name="pen" />
          </strong>
          <small class={isFaulty ? "block bad" : "block muted"}>
            {isFaulty ? t("house.needs_mending") : note(draft, slot, check, count)}
          </small>
        </button>
        <IconButton
          icon="up"
          label={t("house.earlier", { name })}
          disabled={slot === draft.slots[0]}
          onClick={() => move(-1, document.activeElement)}
        />
        <IconButton
          icon="down"
          label={t("house.later", { name })}
          disabled={slot === draft.slots.at(-1)}
          onClick={() => move(1, document.activeElement)}
        />
      </div>
      {isOpen && (
        <div class="slot-body stack">
          <ContractForm {...{ draft, contract, count }} onCount={setPicked} />
          <div class="buttons">
            <Button onClick={() => saveChange(withRepeat(draft, slot))}>{t("house.repeat")}</Button>
            <Button icon="bin" onClick={remove}>
              {t("app.remove")}
            </Button>
          </div>
        </div>
      )}
    </li>
  );
}

/** Gives a line's caption: the deal's total or, if it is off, any salad that still counts it. */
function note(draft: Draft, slot: Slot, { passed }: Check, count?: number): string {
  const isPlayed = (id: string) => draft.slots.some((each) => each.id === id && each.isOn);
  if (!slot.isOn) {
    const salads = draft.contracts.filter((c) => isPlayed(c.id) && c.combines?.includes(slot.id));
    if (!salads.length || isPlayed(slot.id)) return t("house.not_played");
    return t("house.still_in", { names: salads.map(contractName) });
  }
  const page = passed?.page;
  const totals = page?.contracts.find(({ id }) => id === slot.id)?.totals ?? {};
  const players = count ?? page?.default_players ?? 0;
  const total = totals[players];
  if (total === undefined) return "…";
  const varies = count || new Set(Object.values(totals)).size > 1;
  if (varies) return t("house.counts.total", { total, players });
  return `${t("board.total")} ${signed(total)}`;
}
