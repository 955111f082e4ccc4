import { useEffect } from "preact/hooks";
import { backend, isBarbuKept } from "../../../backend";
import { language } from "../../../shared/i18n";
import { useLoaded } from "../../../shared/ui";
import type { PadClient } from "./client";
import { isGone, type Opened, recall, remember } from "./remembered";
/** Loads a pad's rules, again whenever its points may have changed, and remembers them with it. */
export function useRules(client: PadClient, opened: Opened) {
  const [pad, token, isKept] = [client.writer.pad.value, client.token.value, isBarbuKept()];
  const { id: pad_id, fixes } = pad;
  const { isUp, reason } = client.connection.value;
  const load = async () => ({
    page: await backend.readPadRules({ pad_id, lang: language() }),
    rules: isKept ? { fixes, data: (await backend.copyPad({ pad_id })).rules } : undefined,
  });
  const loaded = useLoaded(pad_id, load, `${language()} ${fixes} ${isUp} ${isKept}`);
  const remembered = useLoaded(pad_id, () => recall(pad_id)).value ?? opened.remembered;
  const { page, rules } = loaded.value ?? remembered ?? {};
  useEffect(() => {
    client.rules.value = rules;
    if (page && !isGone(reason)) void remember({ pad, token, page, rules });
  }, [pad, token, page, rules]);
  return { ...loaded, value: page };
}
