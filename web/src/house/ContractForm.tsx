import { SUITS_SHOWN } from "../cards/notation";
import { capitalised, form, inLanguage, language, t } from "../i18n";
import { Button, IconButton, PointsField, Segments, Switch } from "../ui";
import { type DraftContract, kindOf, toggled, withContract } from "./draft";
import type { DraftProps } from "./Editor";
import { KeyList, KeySelect, More, NameField, Select } from "./fields";
import { contractName, type KeyGroup, keyName, ranksOf } from "./names";

const POINT_GROUPS: KeyGroup[] = ["tricks", "suits", "ranks", "cards", "numbered"];
const FACTORS = [1, 0.5, 2, -1, -0.5];
const SUITS_OR_NONE = [undefined, ...SUITS_SHOWN];

interface FormProps extends DraftProps {
  contract: DraftContract;
}

interface PartProps extends FormProps {
  set(change: Partial<DraftContract>): void;
}

export function ContractForm(props: FormProps) {
  const { draft, contract, onChange } = props;
  const set = (change: Partial<DraftContract>) =>
    onChange(withContract(draft, contract.id, change));
  const part = { ...props, set };
  const kind = kindOf(contract);
  return (
    <>
      <NameField
        label={t("house.contract_name")}
        value={inLanguage(contract.name)}
        placeholder={contractName(contract)}
        onChange={(name) => set({ name })}
      />
      {kind === "salad" && <PadProps {...part} />}
      {kind === "layout" && <Places {...part} />}
      {(kind === "tricks" || contract.points.length > 0) && <Points {...part} />}
      {kind === "tricks" && <Salads {...part} />}
      <More title={t("house.more")}>
        {kind === "layout" ? <LayoutOptions {...part} /> : <TrickOptions {...part} />}
        {draft.doubling.who === "anyone" && (
          <Switch
            label={t("house.declarer_only")}
            value={!!contract.double_declarer_only}
            onChange={(isOn) => set({ double_declarer_only: isOn })}
          />
        )}
      </More>
    </>
  );
}

function Points({ draft, contract: { points }, set }: PartProps) {
  const picker = { draft, groups: POINT_GROUPS, used: points.map(([key]) => key) };
  const penalty = draft.winner === "highest" ? -10 : 10;
  return (
    <fieldset class="point-lines">
      <legend class="label">{t("house.points")}</legend>
      {points.map(([key, value], line) => (
        <div key={line}>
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
            onClick={() => set({ points: points.toSpliced(line, 1) })}
          />
        </div>
      ))}
      <KeySelect
        {...picker}
        label={t("house.add_points")}
        value=""
        onChange={(key) => set({ points: [...points, [key, penalty]] })}
      />
    </fieldset>
  );
}

/** Puts this contract into each salad, or takes it out. */
function Salads({ draft, contract, onChange }: PartProps) {
  return (
    <>
      {draft.contracts.map((salad) => {
        const parts = salad.combines;
        if (!parts) return null;
        return (
          <Switch
            key={salad.id}
            label={t("house.counts_in", { name: contractName(salad) })}
            value={parts.includes(contract.id)}
            onChange={(isIn) =>
              onChange(
                withContract(draft, salad.id, { combines: toggled(parts, contract.id, isIn) }),
              )
            }
          />
        );
      })}
    </>
  );
}

function PadProps({ draft, contract, set }: PartProps) {
  const parts = contract.combines ?? [];
  const factorName = (factor: number) => `× ${factor.toLocaleString(language()).replace("-", "−")}`;
  return (
    <>
      <fieldset>
        <legend class="label">{t("house.parts")}</legend>
        {draft.contracts
          .filter((other) => other !== contract && kindOf(other) !== "layout")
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
        value={contract.factor ?? 1}
        name={factorName}
        onChange={(factor) => set({ factor })}
      />
    </>
  );
}

function Places({ draft, contract, set }: PartProps) {
  const places = contract.places ?? [];
  return (
    <fieldset class="point-lines">
      <legend class="label">{t("house.points")}</legend>
      {places.map((value, line) => {
        const label = capitalised(t("price.place", { place: line + 1 }));
        return (
          <div key={line}>
            <span>{label}</span>
            <PointsField
              label={label}
              value={value}
              onChange={(other) => set({ places: places.with(line, other) })}
            />
            <IconButton
              icon="close"
              label={t("house.remove", { name: label })}
              onClick={() => set({ places: places.toSpliced(line, 1) })}
            />
          </div>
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

function LayoutOptions({ draft, contract, set }: PartProps) {
  const startName = (start: string) =>
    start === "named" || start === "held"
      ? t(`house.starts.${start}`)
      : t("house.starts.fixed", { rank: start });
  return (
    <>
      <Select
        label={t("house.start")}
        options={["named", "held", ...ranksOf(draft)]}
        value={contract.start ?? "named"}
        name={startName}
        onChange={(start) => set({ start })}
      />
      <Segments
        label={t("house.ace")}
        options={["high", "low"] as const}
        value={contract.ace ?? "high"}
        name={(option) => t(`house.aces.${option}`)}
        onChange={(ace) => set({ ace })}
      />
      <Select
        label={t("house.after_ace")}
        options={["nothing", "one_more", "run"] as const}
        value={contract.after_ace ?? "nothing"}
        name={(option) => t(`house.after_aces.${option}`)}
        onChange={(option) => set({ after_ace: option })}
      />
    </>
  );
}

function TrickOptions({ draft, contract, set }: PartProps) {
  const suitName = (suit?: string) => {
    if (suit === "named") return t("house.starts.named");
    return suit ? capitalised(form("suit", suit)) : t("house.none");
  };
  const flag = (key: "must_trump" | "must_overtrump" | "sweep_reverses") => (
    <Switch
      label={t(`house.${key}`)}
      value={!!contract[key]}
      onChange={(on) => set({ [key]: on })}
    />
  );
  return (
    <>
      <Select
        label={t("house.no_lead")}
        options={SUITS_OR_NONE}
        value={contract.no_lead}
        name={suitName}
        onChange={(suit) => set({ no_lead: suit })}
      />
      {contract.no_lead && (
        <Select
          label={t("house.no_lead_until")}
          options={["nothing_else", "discarded"] as const}
          value={contract.no_lead_until ?? "nothing_else"}
          name={(option) => t(`house.untils.${option}`)}
          onChange={(option) => set({ no_lead_until: option })}
        />
      )}
      <Select
        label={t("house.trumps")}
        options={SUITS_OR_NONE.toSpliced(1, 0, "named")}
        value={contract.trumps}
        name={suitName}
        onChange={(trumps) => set({ trumps })}
      />
      {contract.trumps && flag("must_trump")}
      {contract.trumps && flag("must_overtrump")}
      <KeyList
        label={t("house.must_shed")}
        draft={draft}
        groups={["suits", "ranks", "cards"]}
        value={contract.must_shed ?? []}
        onChange={(keys) => set({ must_shed: keys })}
      />
      {flag("sweep_reverses")}
    </>
  );
}
