// Opens a private link to a seat, as version 0.1 gave them out.
import { backend } from "../../../backend";
import { t } from "../../../shared/i18n";
import { navigate, tokenInAddress } from "../../../shared/router";
import { moveSeatHere } from "../../../shared/seats";
import { ActionButton, Button, Problem, SheetPage, useLoaded } from "../../../shared/ui";

const USED_UP = { code: "friends.link_used", params: {} };

export function MovingSeat({ id }: { id: string }) {
  const token = tokenInAddress();
  const found = useLoaded(id, () => backend.readCompany({ table_id: id, token }));
  const name = found.value?.players[found.value.seat ?? -1]?.name;
  const onward = () => navigate(`/table/${id}`, { replace: true });
  const isUsedUp = found.problem?.code === "table.not_your_seat";
  return (
    <SheetPage title={t("friends.move_here")}>
      {name && <p>{t("friends.move_here_help", { name })}</p>}
      <Problem
        reason={isUsedUp ? USED_UP : found.problem}
        retry={isUsedUp ? undefined : found.reload}
      />
      {name && (
        <ActionButton class="primary large" act={() => moveSeatHere(id, token).then(onward)}>
          {t("friends.move_here")}
        </ActionButton>
      )}
      {isUsedUp && <Button onClick={onward}>{t("friends.go_to_table")}</Button>}
    </SheetPage>
  );
}
