import { useLoaded } from "../api/useLoaded";
import { language, t } from "../i18n";
import { RulesSheet } from "../rules/RulesScreen";
import { unpackRules } from "./link";
import { checkRules, chooseRules, shelve } from "./shelf";

/** Where a shared link leads. Nothing is kept until the reader says so. */
export function SharedRules() {
  const packed = location.hash.slice(1);
  const loaded = useLoaded(`${packed} ${language()}`, () => unpackRules(packed).then(checkRules));
  const { value } = loaded;
  return (
    <RulesSheet
      {...loaded}
      page={value?.page}
      action={t("house.keep")}
      onAction={() => value && chooseRules(shelve(value).key)}
    />
  );
}
