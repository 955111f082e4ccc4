// What keeps a pad's screen whole while its entries cannot be stored.
import { useEffect } from "preact/hooks";
import { backend, isBarbuKept, warmUp } from "../../../backend";
import { language } from "../../../shared/i18n";
import { useLoaded } from "../../../shared/ui";
import type { PadClient } from "./client";
import { questionOf } from "./previews";
import { isGone, type Opened, recall, remember } from "./remembered";
import type { Waiting } from "./writer";

/** It is loaded again when the points may have changed, and remembered along with the pad. */
export function useRulesPage(client: PadClient, opened: Opened) {
  const [pad, token, rules] = [
    client.writer.pad.value,
    client.token.value,
    client.previews.rules.value,
  ];
  const { isUp, reason } = client.connection.value;
  const loaded = useLoaded(
    pad.id,
    () => backend.readPadRules({ pad_id: pad.id, lang: language() }),
    `${language()} ${pad.fixes} ${isUp}`,
  );
  const before = useLoaded(pad.id, () => recall(pad.id)).value ?? opened.remembered;
  const page = loaded.value ?? before?.page;
  useEffect(() => {
    if (page && !isGone(reason)) void remember({ pad, token, page, rules });
  }, [pad, token, page, rules, isBarbuKept()]);
  useEffect(() => {
    client.previews.rules.value ??= before?.rules;
  }, [before]);
  return { ...loaded, value: page };
}

/** The pad with as many of its waiting entries as the device has `added` in. */
export function usePreview({ writer, previews, connection, awaited, token }: PadClient) {
  const [stored, rules, isKept] = [writer.pad.value, previews.rules.value, isBarbuKept()];
  const { id, fixes } = stored;
  const { isUp } = connection.value;
  useEffect(() => {
    if (!isKept || rules?.fixes === fixes) return;
    const keep = (data: unknown) => {
      if (writer.pad.value.fixes === fixes) previews.rules.value = { fixes, data };
    };
    backend.copyPad({ pad_id: id }).then(
      (copy) => keep(copy.rules),
      () => {},
    );
  }, [fixes, isKept, isUp]);
  useEffect(() => {
    if (isKept && !isUp && token.value) warmUp(false).catch(() => {});
  }, [isKept, isUp]);

  const unsent = writer.waiting.filter(({ row }) => row !== awaited.value);
  const question = questionOf(stored, unsent);
  useEffect(() => {
    if (awaited.value === null) void previews.update(stored, unsent);
  }, [question, rules, isKept, awaited.value]);

  const latest = previews.latest.value;
  const preview = unsent.length && latest?.pad.fixes === fixes ? latest : undefined;
  const refusals = new Map(preview?.question === question ? preview.refusals : []);
  const waiting = unsent.map((edit): Waiting => {
    const problem = refusals.get(edit.row);
    return problem ? { ...edit, state: "refused", problem } : edit;
  });
  return { pad: preview?.pad ?? stored, waiting, added: preview?.added ?? [] };
}
