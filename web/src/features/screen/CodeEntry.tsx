import { useEffect, useRef, useState } from "preact/hooks";
import { backend } from "../../backend";
import { t } from "../../shared/i18n";
import { King } from "../../shared/look/King";
import { navigate } from "../../shared/router";
import { Button, PageTitle, Problem, screenPath, submitted, useAction } from "../../shared/ui";

const DIGITS = 6;

const digitsOf = (typed: string) => typed.replace(/%20|\D/g, "").slice(0, DIGITS);

/** The sixth digit sends the code by itself, since every key costs several presses on a remote. */
export function CodeEntry({ given }: { given: string }) {
  const [code, setCode] = useState(digitsOf(given));
  const field = useRef<HTMLInputElement>(null);
  const { run, problem } = useAction();
  const show = () =>
    run(async () => navigate(screenPath(await backend.findCode({ code })), { replace: true }));
  useEffect(() => field.current?.focus(), []);
  useEffect(() => void (code.length === DIGITS && show()), [code]);
  return (
    <main class="tv-middle">
      <King mood="winking" />
      <PageTitle text={t("screen.title")} />
      <form class="tv-entry" onSubmit={submitted(show)}>
        <label for="screen-code">{t("screen.enter")}</label>
        <input
          ref={field}
          id="screen-code"
          class="paper"
          inputMode="numeric"
          autocomplete="off"
          placeholder="······"
          required
          value={code}
          onInput={({ currentTarget }) => {
            currentTarget.value = digitsOf(currentTarget.value);
            setCode(currentTarget.value);
          }}
        />
        <Button type="submit" class="primary">
          {t("screen.show")}
        </Button>
      </form>
      <Problem reason={problem} />
    </main>
  );
}
