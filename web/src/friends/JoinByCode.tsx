import { useState } from "preact/hooks";
import { request } from "../api/http";
import { useAction } from "../api/useAction";
import { t } from "../i18n";
import { navigate } from "../router";
import { Problem } from "../ui/controls";

export function JoinByCode() {
  const [code, setCode] = useState("");
  const { run, problem, isBusy } = useAction();
  const join = (event: Event) => {
    event.preventDefault();
    void run(async () => {
      const { id } = await request<{ id: string }>(`/codes/${code.replace(/\D/g, "") || 0}`);
      navigate(`/table/${id}`);
    });
  };
  return (
    <form class="join-by-code" onSubmit={join}>
      <label class="label" for="table-code">
        {t("friends.have_code")}
      </label>
      <div class="inline-form">
        <input
          id="table-code"
          class="text-input"
          inputMode="numeric"
          autocomplete="off"
          placeholder="123 456"
          required
          value={code}
          onInput={(event) => setCode(event.currentTarget.value)}
        />
        <button type="submit" class="button" disabled={isBusy}>
          {t("friends.join")}
        </button>
      </div>
      <Problem reason={problem} />
    </form>
  );
}
