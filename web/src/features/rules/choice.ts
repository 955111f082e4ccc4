import { language } from "../../shared/i18n";
import { navigate } from "../../shared/router";
import { settings } from "../../shared/settings";

const SUGGESTED = { en: "dujardin", fr: "dujardin", hu: "hungarian" };

export const suggestedRules = (): string => SUGGESTED[language()];

export function chooseRules(id: string): void {
  settings.patch({ rules: id });
  navigate("/");
}
