import { t } from "../i18n";
import { Button, DeliberateButton } from "./Button";
import { Problem } from "./controls";
import { Dialog } from "./Dialog";
import { useAction } from "./useAction";

interface ConfirmProps {
  title: string;
  warning: string;
  action: string;
  onConfirm(): unknown;
  onClose(): void;
}

/** Asks before something is deleted, and stays up to say why if that fails. */
export function ConfirmDialog({ title, warning, action, onConfirm, onClose }: ConfirmProps) {
  const { run, problem } = useAction();
  return (
    <Dialog title={title} onClose={onClose}>
      <p>{warning}</p>
      <Problem reason={problem} />
      <div class="buttons">
        <Button onClick={onClose}>{t("app.keep")}</Button>
        <DeliberateButton class="primary" onClick={() => run(async () => onConfirm())}>
          {action}
        </DeliberateButton>
      </div>
    </Dialog>
  );
}
