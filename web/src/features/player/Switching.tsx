// "Switch devices" is the one way to reach one's games and seats from another device.
import "./player.css";
import type { ComponentChildren } from "preact";
import { useEffect, useState } from "preact/hooks";
import { backend, type Message } from "../../backend";
import { t } from "../../shared/i18n";
import { navigate } from "../../shared/router";
import {
  Button,
  Dialog,
  Problem,
  Share,
  submitted,
  TextInput,
  useLoaded,
  useRefresh,
} from "../../shared/ui";
import { deviceName } from "./device-name";
import { syncPlayer, syncSettings } from "./sync";

const LOOK_MS = 2000;

/** Finds the code in what was typed or pasted, which may be a whole link. */
export const codeIn = (text: string): string =>
  text
    .replace(/^.*#/, "")
    .replace(/[^\w-]/g, "")
    .slice(0, 100);

/** Once the device is linked, it goes on to the `table`, or else home. */
export const linkPath = (code: string, table?: string): string =>
  `/player/link${table ? `/${table}` : ""}#${code}`;

/** Away from a table, it first has to ask which of the two devices this is. */
export function SwitchDialog({ onLinked, onClose }: { onLinked(): void; onClose(): void }) {
  const [side, setSide] = useState<"from" | "to" | null>(null);
  return (
    <Dialog key={side} title={t("switching.title")} onClose={onClose}>
      {!side && (
        <>
          <p>{t("switching.which")}</p>
          <Button class="large" onClick={() => setSide("from")}>
            {t("switching.this_one")}
          </Button>
          <Button class="large" onClick={() => setSide("to")}>
            {t("switching.another")}
          </Button>
        </>
      )}
      {side === "from" && <FromThisDevice onLinked={onLinked} />}
      {side === "to" && <ToThisDevice />}
    </Dialog>
  );
}

/** Shows a code, until another device has used it. */
export function FromThisDevice({ table, onLinked }: { table?: string; onLinked?(): void }) {
  const made = useLoaded("code", async () => {
    await syncPlayer(); // so that the other device finds them
    const { code, seconds } = await backend.makeCode({ body: { device: deviceName() } });
    const known = (await backend.listDevices()).devices.map(({ id }) => id);
    return { code, known, endsAt: Date.now() + (seconds ?? 0) * 1000 };
  });
  const { code = "", known, endsAt = Infinity } = made.value ?? {};
  const own = useLoaded("devices", () => backend.listDevices());
  const joined = known && own.value?.devices.find(({ id }) => !known.includes(id));
  const [now, setNow] = useState(Date.now());
  const isOver = now >= endsAt;
  const look = () => {
    setNow(Date.now());
    own.reload();
  };
  useRefresh(look, joined || isOver ? undefined : LOOK_MS);
  useEffect(() => {
    if (joined) void syncSettings().then(onLinked);
  }, [joined?.id]);
  const minutes = Math.ceil((endsAt - Math.max(now, Date.now())) / 60_000);
  return (
    <>
      <p role="status">
        {joined
          ? t("player.linked_help", { device: joined.name })
          : t(isOver ? "player.ran_out" : "switching.from_help")}
      </p>
      <Problem reason={made.problem} retry={made.reload} />
      {!joined && isOver && (
        <Button icon="again" class="primary" onClick={made.reload}>
          {t("player.new_code")}
        </Button>
      )}
      {!joined && !isOver && code && (
        <Share path={linkPath(code, table)} label={t("switching.title")}>
          <strong class="link-code" translate={false}>
            {code.toUpperCase().replace(/^.{5}/, "$& ")}
          </strong>
          <p>{t("player.code_lasts", { count: Math.max(minutes, 1) })}</p>
          <p>
            <strong>{t("player.code_warning")}</strong>
          </p>
        </Share>
      )}
    </>
  );
}

interface ToProps {
  table?: string;
  /** The code that was tried last, and why it failed. */
  tried?: { code: string; problem?: Message; again(): void };
  /** What somebody who lacks the other device can do here. */
  children?: ComponentChildren;
}

export function ToThisDevice({ table, tried, children }: ToProps) {
  const [typed, setTyped] = useState(tried && tried.code.length <= 20 ? tried.code : "");
  const submit = () => {
    if (tried?.code === codeIn(typed)) tried.again();
    else navigate(linkPath(codeIn(typed), table), { replace: !!tried }); // so a reload keeps it
  };
  return (
    <>
      <form class="stack switch-way" onSubmit={submitted(submit)}>
        <strong>{t("switching.with_other")}</strong>
        <p>{t("switching.to_help")}</p>
        <div class="inline-form">
          <TextInput
            aria-label={t("player.code")}
            placeholder={t("player.code")}
            class="text-input link-code"
            autocomplete="off"
            autocapitalize="characters"
            spellcheck={false}
            required
            value={typed}
            onChange={setTyped}
          />
          <Button type="submit" class="primary">
            {t("player.go_on")}
          </Button>
        </div>
        <Problem reason={tried?.problem} />
      </form>
      <div class="stack switch-way">
        <strong>{t("switching.without_other")}</strong>
        {children || <p>{t("switching.lost_help")}</p>}
      </div>
    </>
  );
}
