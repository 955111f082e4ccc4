import { language } from "../i18n";
import { navigate } from "../router";
import { settings } from "../settings";

const SUGGESTED = { en: "dujardin", fr: "dujardin", hu: "hungarian" };

export const suggestedRules = (): string => SUGGESTED[language()];

/** Back to the home page, with these rules picked. */
export function chooseRules(id: string): void {
  settings.patch({ rules: id });
  navigate("/");
}
