import { type Code, t } from "../../i18n";
import { BOT_LEVELS } from "../../settings";
import { Segments } from "./controls";

export function LevelChoice(props: { value: string; onChange(level: string): void }) {
  return (
    <div class="levels">
      <Segments
        label={t("home.bots")}
        options={BOT_LEVELS}
        name={(level) => t(`home.levels.${level}` as Code)}
        {...props}
      />
    </div>
  );
}
