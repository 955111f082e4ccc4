import { CONTRACT_OPTIONS, LAYOUT_OPTIONS, TRICK_OPTIONS } from "../../../../generated/options";
import { inLanguage, t } from "../../../shared/i18n";
import { optionText } from "../../../shared/i18n/fields";
import { PointsLine, Switch } from "../../../shared/ui";
import { kindOf, type Option } from "../draft";
import type { PartProps } from "./ContractForm";
import { KeyList, SentenceField } from "./fields";
import { keyName } from "./names";
import { Options } from "./Options";

const SWEEP_SCORES = ["own", "others"] as const;

export function ContractOptions(props: PartProps) {
  const { draft, contract, set, removeItem } = props;
  const options = (table: readonly Option[]) => (
    <Options {...{ draft, table, set }} keys={contract} />
  );
  const matters = ({ key }: Option) =>
    key !== "double_declarer_only" || draft.doubling.who === "anyone";
  return (
    <>
      {kindOf(contract) === "layout" ? (
        options(LAYOUT_OPTIONS)
      ) : (
        <>
          {options(TRICK_OPTIONS.filter(({ key }) => key !== "sweep_reverses"))}
          <KeyList
            label={t("house.must_shed")}
            draft={draft}
            groups={["suits", "ranks", "cards"]}
            value={contract.must_shed}
            onChange={(keys) => set({ must_shed: keys })}
            onRemove={(key) =>
              removeItem(keyName(key), "must_shed", contract.must_shed.indexOf(key))
            }
          />
          <Sweep {...props} />
        </>
      )}
      {options(CONTRACT_OPTIONS.filter(matters))}
      <SentenceField
        label={t("house.advice")}
        value={inLanguage(contract.advice)}
        onChange={(advice) => set({ advice })}
      />
    </>
  );
}

/** The two kinds of sweep exclude each other. */
function Sweep({ draft, contract: { sweep, sweep_reverses }, set, remove }: PartProps) {
  const atFirst = { own: 0, others: draft.winner === "lowest" ? 50 : -50 };
  const setWithoutScores: PartProps["set"] = (keys) =>
    sweep ? remove(t("house.sweep"), keys, () => ({ sweep, sweep_reverses: false })) : set(keys);
  return (
    <>
      <Switch
        label={t(optionText("sweep_reverses"))}
        value={sweep_reverses}
        onChange={(isOn) => setWithoutScores({ sweep_reverses: isOn, sweep: false })}
      />
      <Switch
        label={t("house.sweep")}
        value={!!sweep}
        onChange={(isOn) =>
          isOn ? set({ sweep: atFirst, sweep_reverses: false }) : setWithoutScores({ sweep: false })
        }
      />
      {sweep && (
        <div class="point-lines">
          {SWEEP_SCORES.map((whose) => (
            <PointsLine
              key={whose}
              label={t(`house.sweep_scores.${whose}`)}
              value={sweep[whose]}
              onChange={(points) => set({ sweep: { ...sweep, [whose]: points } })}
            />
          ))}
        </div>
      )}
    </>
  );
}
