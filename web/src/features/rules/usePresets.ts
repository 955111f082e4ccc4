import { backend } from "../../backend";
import { language } from "../../shared/i18n";
import { useLoaded } from "../../shared/ui";

export const usePresets = () =>
  useLoaded("presets", () => backend.listRules({ lang: language() }), language());
