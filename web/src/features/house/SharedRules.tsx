import { language, t } from "../../shared/i18n";
import { fragment } from "../../shared/router";
import { useLoaded } from "../../shared/ui";
import { chooseRules } from "../rules/choice";
import { RulesSheet } from "../rules/RulesScreen";
import { unpackRules } from "./link";
import { Notes } from "./Notes";
import { checkRules, saveDraft } from "./saved";

/** Where a shared link leads. Nothing is kept until the reader says so. */
export function SharedRules() {
  const packed = fragment().slice(1);
  const loaded = useLoaded(packed, () => unpackRules(packed).then(checkRules), language());
  const { value } = loaded;
  return (
    <RulesSheet
      {...loaded}
      page={value?.page}
      action={t("house.keep")}
      onAction={async () => value && chooseRules((await saveDraft(value)).key)}
    >
      <Notes notes={value?.notes} />
    </RulesSheet>
  );
}
