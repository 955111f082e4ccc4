import { useEffect, useState } from "preact/hooks";
import { type CheckedRules, type Message, Refusal, reasonOf } from "../../../backend";
import { language } from "../../../shared/i18n";
import { type Draft, toRuleData } from "../draft";
import { checkRules, factsOf, revise } from "../saved";

const TYPING_PAUSE_MS = 120;

export interface Check {
  /** The last rules that passed, kept so that totals do not flicker. */
  passed?: CheckedRules;
  problem?: Message;
  /** The draft as it stands has passed. */
  isPlayable: boolean;
  retry(): void;
}

/** Has the server check the draft after every change. */
export function useCheck(draft: Draft): Check {
  const [attempt, setAttempt] = useState(0);
  const [answer, setAnswer] = useState<{
    about?: string;
    passed?: CheckedRules;
    problem?: Message;
  }>({});
  const data = toRuleData(draft);
  const about = JSON.stringify([data, language(), attempt]);
  useEffect(() => {
    let isCurrent = true;
    const check = async () => {
      try {
        const passed = await checkRules(data, { isEdited: true });
        if (!isCurrent) return;
        setAnswer({ about, passed });
        revise(draft.key, (now) => ({ ...now, facts: factsOf(passed.page) }));
      } catch (error) {
        if (!isCurrent) return;
        setAnswer(({ passed }) => ({ about, passed, problem: reasonOf(error) }));
        if (error instanceof Refusal && error.status === 422) {
          revise(draft.key, (now) => ({ ...now, facts: null }));
        }
      }
    };
    const timer = setTimeout(check, TYPING_PAUSE_MS);
    return () => {
      isCurrent = false;
      clearTimeout(timer);
    };
  }, [about]);
  return {
    ...answer,
    isPlayable: answer.about === about && !answer.problem,
    retry: () => setAttempt(attempt + 1),
  };
}
