import { useState } from "preact/hooks";
import { type Message, reasonOf } from "../../../backend";

/** For a button or a form that asks something of the server. `run` says whether it went well. */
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
