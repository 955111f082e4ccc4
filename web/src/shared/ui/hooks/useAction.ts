import { useState } from "preact/hooks";
import { type Message, reasonOf } from "../../../backend";

/** Tracks a request that a button or a form makes. `run` says whether it went well. */
export function useAction() {
  const [state, setState] = useState<{ isBusy: boolean; problem?: Message }>({ isBusy: false });
  const run = async (action: () => Promise<unknown>): Promise<boolean> => {
    setState({ isBusy: true });
    try {
      await action();
      setState({ isBusy: false });
      return true;
    } catch (error) {
      setState({ isBusy: false, problem: reasonOf(error) });
      return false;
    }
  };
  return { ...state, run, dismiss: () => setState({ isBusy: state.isBusy }) };
}
