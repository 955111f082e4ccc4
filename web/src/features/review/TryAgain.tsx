import { backend } from "../../backend";
import { t } from "../../shared/i18n";
import { navigate } from "../../shared/router";
import { ActionButton } from "../../shared/ui";

export function TryAgain({ id, ...body }: { id: string; deal: number; index: number }) {
  const open = async () =>
    navigate(`/table/${(await backend.practise({ review_id: id, body })).id}`);
  return (
    <ActionButton class="primary" act={open}>
      {t("review.try_again")}
    </ActionButton>
  );
}
