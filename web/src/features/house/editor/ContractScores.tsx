// These controls say what scores: a contract's points, a salad's parts, or a layout's places.

import { capitalised, language, t } from "../../../shared/i18n";
import { Button, IconButton, PointsField, PointsLine, Select, Switch } from "../../../shared/ui";
import { kindOf, toggled } from "../draft";
import type { PartProps } from "./ContractForm";
import { KeySelect } from "./fields";
import { contractName, type KeyGroup, keyName, MOST_OF_A_SUIT } from "./names";

const POINT_GROUPS: KeyGroup[] = ["tricks", "suits", "ranks", "ravage", "cards", "numbered"];
const FACTORS = [1, 0.5, 2, -1, -0.5];
const PENALTY = 10;
const SHARED_PENALTY = 60; // up to six who are tied can share it

export function Points({ draft, contract: { points }, set, removeItem }: PartProps) {
  const picker = { draft, groups: POINT_GROUPS, used: points.map(([key]) => key) };
  const penalty = (key: string) =>
    (key === MOST_OF_A_SUIT ? SHARED_PENALTY : PENALTY) * (draft.winner === "lowest" ? 1 : -1);
  return (
    <fieldset class="point-lines">
      <legend class="label">{t("house.points")}</legend>
      {points.map(([key, value], line) => (
        <div key={line} class="points-line">
          <KeySelect
            {...picker}
            label={t("house.what_counts")}
            value={key}
            onChange={(other) => set({ points: points.with(line, [other, value]) })}
          />
          <PointsField
            label={keyName(key)}
            value={value}
            onChange={(other) => set({ points: points.with(line, [key, other]) })}
          />
          <IconButton
            icon="close"
            label={t("house.remove", { name: keyName(key) })}
            onClick={() => removeItem(keyName(key), "points", line)}
          />
        </div>
      ))}
      <KeySelect
        {...picker}
        label={t("house.add_points")}
        value=""
        onChange={(key) => set({ points: [...points, [key, penalty(key)]] })}
      />
    </fieldset>
  );
}

export function SaladParts({ draft, contract, set }: PartProps) {
  const parts = contract.combines ?? [];
  const factorName = (factor: number) => `× ${factor.toLocaleString(language()).replace("-", "−")}`;
  return (
    <>
      <fieldset>
        <legend class="label">{t("house.parts")}</legend>
        {draft.contracts
          .filter((other) => other.id !== contract.id && kindOf(other) !== "layout")
          .map((other) => (
            <Switch
              key={other.id}
              label={contractName(other)}
              value={parts.includes(other.id)}
              onChange={(isIn) => set({ combines: toggled(parts, other.id, isIn) })}
            />
          ))}
      </fieldset>
      <Select
        label={t("house.factor")}
        options={FACTORS}
        value={contract.factor}
        name={factorName}
        onChange={(factor) => set({ factor })}
      />
    </>
  );
}

export function Places({ draft, contract, set, removeItem }: PartProps) {
  const places = contract.places ?? [];
  return (
    <fieldset class="point-lines">
      <legend class="label">{t("house.points")}</legend>
      {places.map((value, line) => {
        const label = capitalised(t("price.place", { place: line + 1 }));
        return (
          <PointsLine
            key={line}
            label={label}
            value={value}
            onChange={(other) => set({ places: places.with(line, other) })}
          >
            <IconButton
              icon="close"
              label={t("house.remove", { name: label })}
              onClick={() => removeItem(label, "places", line)}
            />
          </PointsLine>
        );
      })}
      {places.length < Math.max(...draft.players) && (
        <Button icon="plus" onClick={() => set({ places: [...places, 0] })}>
          {t("house.add_place")}
        </Button>
      )}
    </fieldset>
  );
}
