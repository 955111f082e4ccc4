// Links this device to a player, by a code that is typed or comes in a QR code or recovery link.
import "./player.css";
import { backend, type CheckedCode } from "../../backend";
import { t } from "../../shared/i18n";
import { PORTRAITS } from "../../shared/look/portraits";
import { typedName } from "../../shared/names";
import { fragment, navigate } from "../../shared/router";
import { dropToken } from "../../shared/seats";
import { ActionButton, Avatar, Link, SheetPage, useLoaded } from "../../shared/ui";
import { deviceName } from "./device-name";
import { codeIn, ToThisDevice } from "./Switching";
import { player, syncPlayer, syncSettings } from "./sync";

export function LinkScreen({ table }: { table?: string }) {
  const code = codeIn(fragment());
  const { value, problem, reload } = useLoaded(code, async () =>
    code ? await backend.checkCode({ body: { code } }) : undefined,
  );
  return (
    <SheetPage title={t("switching.title")}>
      {value && <Question {...value} code={code} table={table} />}
      {!value && (!code || problem) && (
        <ToThisDevice table={table} tried={{ code, problem, again: reload }} />
      )}
    </SheetPage>
  );
}

function Question(props: CheckedCode & { code: string; table?: string }) {
  const { code, table, name, portrait, is_own } = props;
  const onward = table ? `/table/${table}` : "/";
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
    if (table) dropToken(table); // it may have been a watcher's
    navigate(onward, { replace: true });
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
      <Link to={onward} class="button">
        {t(is_own ? "player.go_on" : "player.not_me")}
      </Link>
    </>
  );
}
