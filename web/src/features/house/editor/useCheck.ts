import { useEffect, useState } from "preact/hooks";
import { language } from "../../../shared/i18n";
import { useLoaded } from "../../../shared/ui";
import { type Draft, type Facts, toRuleData } from "../draft";
import { checkRules, contentOf, factsOf, revise } from "../saved";

const TYPING_PAUSE_MS = 120;

export type Check = ReturnType<typeof useCheck>;

/** Has the back end check the draft whenever the typing pauses, and notes the `facts` in it. */
export function useCheck(draft: Draft) {
  const content = contentOf(draft);
  const [asked, setAsked] = useState(content);
  useEffect(() => {
    const timer = setTimeout(setAsked, TYPING_PAUSE_MS, content);
    return () => clearTimeout(timer);
  }, [content]);
  const note = (facts: Facts | null) =>
    revise(draft.key, (now) => (contentOf(now) === content ? { ...now, facts } : now));
  const check = async () => {
    const passed = await checkRules(toRuleData(draft), { isEdited: true }).catch((error) => {
      if (error.status === 422) note(null);
      throw error;
    });
    note(factsOf(passed.page));
    return { content, passed };
  };
  const { value, problem, reload } = useLoaded(draft.key, check, language() + asked);
  // The last rules that passed stay through a fault, so that the totals do not flicker.
  return {
    passed: value?.passed,
    problem,
    isPlayable: value?.content === content && !problem,
    reload,
  };
}
