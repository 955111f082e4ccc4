// Links this device to a player, by a code that is typed or comes in a QR code or recovery link.
import "./player.css";
import { useState } from "preact/hooks";
import { backend, type CheckedCode } from "../../backend";
import { t } from "../../shared/i18n";
import { PORTRAITS } from "../../shared/look/portraits";
import { typedName } from "../../shared/names";
import { fragment, navigate } from "../../shared/router";
import {
  ActionButton,
  ActionForm,
  Avatar,
  Link,
  Problem,
  SheetPage,
  TextField,
  useLoaded,
} from "../../shared/ui";
import { deviceName } from "./device-name";
import { player, syncPlayer, syncSettings } from "./sync";

/** Finds the code in what was typed or pasted, which may be a whole link. */
const codeIn = (text: string) =>
  text
    .replace(/^.*#/, "")
    .replace(/[^\w-]/g, "")
    .slice(0, 100);

export function LinkScreen() {
  const code = codeIn(fragment());
  const checked = useLoaded(code, async () =>
    code ? { code, ...(await backend.checkCode({ body: { code } })) } : undefined,
  );
  const [typed, setTyped] = useState(code.length > 20 ? "" : code.toUpperCase());
  const submit = async () => {
    if (codeIn(typed) === code) checked.reload();
    else navigate(`/player/link#${codeIn(typed)}`, { replace: true }); // so a reload keeps it
  };
  const found = checked.value?.code === code ? checked.value : undefined;
  return (
    <SheetPage title={t("player.link_this")}>
      {found && <Question {...found} />}
      {!found && (!code || checked.problem) && (
        <ActionForm label={t("player.go_on")} act={submit}>
          <p>{t("player.where_code")}</p>
          <TextField
            label={t("player.code")}
            class="text-input link-code"
            name="code"
            autocomplete="off"
            autocapitalize="characters"
            spellcheck={false}
            required
            value={typed}
            onChange={setTyped}
          />
          <Problem reason={checked.problem} />
        </ActionForm>
      )}
    </SheetPage>
  );
}

function Question({ code, name, portrait, is_own }: CheckedCode & { code: string }) {
  const link = async () => {
    await syncPlayer(); // so that they are merged too
    try {
      await backend.linkDevice({ body: { code, device: deviceName() } });
    } catch (error) {
      // An earlier tap may have linked it, and its answer been lost.
      const { devices } = await backend.listDevices();
      if (devices.length <= (before.value ?? Infinity)) throw error;
    }
    player.patch({ ended: undefined });
    await syncSettings();
    navigate("/", { replace: true });
  };
  const before = useLoaded(code, async () => (await backend.listDevices()).devices.length);
  const shown = typedName(name) || t("player.nameless");
  return (
    <>
      <p class="whose">
        <Avatar
          player={{
            name: typedName(name) || "?",
            portrait: PORTRAITS.find((each) => each === portrait),
          }}
        />
        <strong>{shown}</strong>
      </p>
      {is_own ? (
        <p>{t("player.already")}</p>
      ) : (
        <>
          <p>{t("player.link_help")}</p>
          <p class="small">
            <strong>{t("player.link_warning")}</strong>
          </p>
          <ActionButton class="primary large" data-action="confirm" act={link}>
            {t("player.that_is_me")}
          </ActionButton>
        </>
      )}
      <Link to="/" class="button">
        {t(is_own ? "player.go_on" : "player.not_me")}
      </Link>
    </>
  );
}
