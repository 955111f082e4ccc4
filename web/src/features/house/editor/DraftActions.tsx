import { useState } from "preact/hooks";
import type { CheckedRules } from "../../../backend";
import { inLanguage, t } from "../../../shared/i18n";
import { pack } from "../../../shared/packing";
import { navigate } from "../../../shared/router";
import { Button, Dialog, Download, offerUndo, Share } from "../../../shared/ui";
import type { Draft } from "../draft";
import { discard, untouched } from "../saved";

/** `checked` is there only while the draft is playable. */
export function DraftActions({ draft, checked }: { draft: Draft; checked?: CheckedRules }) {
  const [link, setLink] = useState<string | null>(null);
  const share = async () => setLink(`/house/shared#${await pack(checked?.rules)}`);
  const ruleFile = async () => {
    const name = checked?.page.name.match(/[\p{L}\p{N}]+/gu)?.join("-") ?? "barbu";
    return new File([checked?.file ?? ""], `${name.toLowerCase()}.toml`, {
      type: "application/toml",
    });
  };
  const remove = () => {
    navigate("/");
    const text = t("house.removed", { name: inLanguage(draft.name) || t("page.unnamed") });
    offerUndo(draft.key, text, discard(draft));
  };
  return (
    <section class="stack">
      <p class="muted">{t("house.kept")}</p>
      <div class="buttons">
        <Button icon="link" disabled={!checked} onClick={share}>
          {t("house.share")}
        </Button>
        <Download label={t("house.download")} disabled={!checked} load={ruleFile} />
        <Button icon="bin" disabled={untouched.value.draft?.key === draft.key} onClick={remove}>
          {t("house.delete")}
        </Button>
      </div>
      {link && (
        <Dialog title={t("house.share")} onClose={() => setLink(null)}>
          <p>{t("house.share_help")}</p>
          <Share path={link} label={t("house.share")} withQrCode={false} />
        </Dialog>
      )}
    </section>
  );
}
