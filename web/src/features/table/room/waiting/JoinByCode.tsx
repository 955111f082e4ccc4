import { useState } from "preact/hooks";
import { backend } from "../../../../backend";
import { t } from "../../../../shared/i18n";
import { navigate } from "../../../../shared/router";
import {
  Button,
  Problem,
  screenPath,
  submitted,
  TextInput,
  useAction,
} from "../../../../shared/ui";

export function JoinByCode() {
  const [code, setCode] = useState("");
  const { run, problem, isBusy } = useAction();
  const join = async () => {
    const found = await backend.findCode({ code: code.replace(/\D/g, "") || "0" });
    navigate(found.kind === "night" ? screenPath(found) : `/${found.kind}/${found.id}`);
  };
  return (
    <form class="join-by-code" onSubmit={submitted(() => run(join))}>
      <label class="label" for="table-code">
        {t("friends.have_code")}
      </label>
      <div class="inline-form">
        <TextInput
          id="table-code"
          inputMode="numeric"
          autocomplete="off"
          placeholder="123 456"
          required
          value={code}
          onChange={setCode}
        />
        <Button type="submit" disabled={isBusy}>
          {t("friends.join")}
        </Button>
      </div>
      <Problem reason={problem} />
    </form>
  );
}
