// Sharing, downloading and deleting a set of house rules.
import { useState } from "preact/hooks";
import { inLanguage, t } from "../i18n";
import { navigate } from "../router";
import { DeliberateButton } from "../ui/controls";
import { Dialog } from "../ui/Dialog";
import { Icon } from "../ui/Icon";
import { Share } from "../ui/Share";
import type { Draft } from "./draft";
import { packRules } from "./link";
import { type Checked, discard } from "./shelf";

/** `checked` is there only while the draft is playable. */
export function Keeping({ draft, checked }: { draft: Draft; checked?: Checked }) {
  const [link, setLink] = useState<string | null>(null);
  const [isDeleting, setDeleting] = useState(false);
  const share = async () => setLink(`/house/shared#${await packRules(checked?.rules)}`);
  const remove = () => {
    navigate("/");
    discard(draft.key);
  };
  return (
    <section class="stack">
      <p class="muted">{t("house.kept")}</p>
      <div class="buttons">
        <button type="button" class="button" disabled={!checked} onClick={share}>
          <Icon name="link" />
          {t("house.share")}
        </button>
        <button
          type="button"
          class="button"
          disabled={!checked}
          onClick={() => checked && download(checked)}
        >
          <Icon name="download" />
          {t("house.download")}
        </button>
        <button type="button" class="button" onClick={() => setDeleting(true)}>
          <Icon name="bin" />
          {t("house.delete")}
        </button>
      </div>
      {link && (
        <Dialog title={t("house.share")} onClose={() => setLink(null)}>
          <p>{t("house.share_help")}</p>
          <Share path={link} label={t("house.share")} withQrCode={false} />
        </Dialog>
      )}
      {isDeleting && (
        <Dialog title={t("house.delete")} onClose={() => setDeleting(false)}>
          <p>{t("house.delete_warning", { name: inLanguage(draft.name) || t("page.unnamed") })}</p>
          <div class="buttons">
            <button type="button" class="button" onClick={() => setDeleting(false)}>
              {t("app.keep")}
            </button>
            <DeliberateButton class="button primary" onClick={remove}>
              {t("house.delete")}
            </DeliberateButton>
          </div>
        </Dialog>
      )}
    </section>
  );
}

function download({ file, page }: Checked): void {
  const anchor = document.createElement("a");
  anchor.href = URL.createObjectURL(new Blob([file], { type: "application/toml" }));
  anchor.download = `${
    page.name
      .match(/[\p{L}\p{N}]+/gu)
      ?.join("-")
      .toLowerCase() ?? "barbu"
  }.toml`;
  anchor.click();
  setTimeout(() => URL.revokeObjectURL(anchor.href), 60_000);
}
