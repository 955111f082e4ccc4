import type { RulePoints } from "../../../backend";
import { capitalised, signed, t } from "../../../shared/i18n";
import { PointsLine } from "../../../shared/ui";
import { contractOf, takenKey } from "../../rules/words";
import type { PadProps } from "../props";
import type { Fact, Facts } from "./corrections";
import { FixDialog, useCorrections } from "./FixDialog";

const contractOfPrice = ({ item }: RulePoints) => item.slice(0, item.lastIndexOf("."));

const labelOf = (price: RulePoints) =>
  capitalised(t(`price.${price.kind}`, { key: takenKey(price), place: takenKey(price) }));

export function FixPoints(props: PadProps) {
  const { pad, page } = props;
  const fixing = useCorrections(props);
  const titleOf = (id: string) =>
    contractOf(page, id)?.name ?? capitalised(id.replaceAll("_", " "));
  const describe = (fact: Fact, facts: Facts) => {
    const price = pad.points.find(({ item }) => fact === `points.${item}`);
    const points = signed(Number(facts[fact]));
    return price ? `${titleOf(contractOfPrice(price))} · ${labelOf(price)} ${points}` : points;
  };
  return (
    <FixDialog
      {...{ ...props, ...fixing, describe }}
      title={t("pad.fix_points")}
      help={t("pad.fix_points_help")}
    >
      {[...new Set(pad.points.map(contractOfPrice))].map((id) => (
        <fieldset key={id} class="fix-lines">
          <legend class="label">{titleOf(id)}</legend>
          {pad.points
            .filter((price) => contractOfPrice(price) === id)
            .map((price) => (
              <PointsLine
                key={price.item}
                label={labelOf(price)}
                value={fixing.facts[`points.${price.item}`] ?? price.points}
                onChange={(value) => fixing.correct(`points.${price.item}`, value)}
              />
            ))}
        </fieldset>
      ))}
    </FixDialog>
  );
}
