import { language, t } from "../../shared/i18n";
import { unpack } from "../../shared/packing";
import { fragment } from "../../shared/router";
import { useLoaded } from "../../shared/ui";
import { chooseRules } from "../rules/choice";
import { RulesSheet } from "../rules/RulesScreen";
import { Notes } from "./Notes";
import { checkRules, saveDraft } from "./saved";

export function SharedRules() {
  const packed = fragment().slice(1);
  return <OfferedRules id={packed} read={() => unpack(packed, "house.bad_link")} withNotes />;
}

/** Shows somebody else's house rules, which are saved only if the reader says so. */
export function OfferedRules(props: { id: string; read(): Promise<unknown>; withNotes?: boolean }) {
  const loaded = useLoaded(props.id, () => props.read().then(checkRules), language());
  const { value } = loaded;
  return (
    <RulesSheet
      {...loaded}
      page={value?.page}
      action={t("house.keep")}
      onAction={async () => value && chooseRules((await saveDraft(value)).key)}
    >
      {props.withNotes && <Notes notes={value?.notes} />}
    </RulesSheet>
  );
}
