import type { ComponentChildren } from "preact";
import { type PadState, said } from "../../../backend";
import { t } from "../../../shared/i18n";
import { ActionForm, PointsLine, TextField } from "../../../shared/ui";
import type { FreeEntry } from "../entries";

const LONGEST_NAME = 60;

interface FreeFormProps {
  pad: PadState;
  entry?: FreeEntry;
  onChange(entry: FreeEntry): void;
  onSave(entry: FreeEntry): Promise<void>;
  children?: ComponentChildren;
}

/** The form of a free row, which gives points that belong to no deal, such as a penalty. */
export function FreeForm({ pad, entry, onChange, onSave, children }: FreeFormProps) {
  const { name, points } = entry ?? { name: "", points: pad.players.map(() => 0) };
  const save = async () => {
    const value = points.find((each) => !Number.isInteger(each));
    if (value) throw said("field.not_integer", { value: `${value}` });
    await onSave({ name: name.trim(), points });
  };
  return (
    <ActionForm label={t("pad.save")} act={save}>
      <p class="muted small">{t("pad.free_help")}</p>
      <TextField
        label={t("house.contract_name")}
        required
        maxLength={LONGEST_NAME}
        placeholder={t("pad.free_example")}
        value={name}
        onChange={(name) => onChange({ name, points })}
      />
      <div class="fix-lines">
        {pad.players.map((player, seat) => (
          <PointsLine
            key={seat}
            label={player}
            value={points[seat] ?? 0}
            startsMinus={pad.winner === "highest"}
            onChange={(value) => onChange({ name, points: points.with(seat, value) })}
          />
        ))}
      </div>
      {children}
    </ActionForm>
  );
}
