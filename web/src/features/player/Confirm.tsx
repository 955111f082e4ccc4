import type { ComponentChildren } from "preact";
import { t } from "../../shared/i18n";
import { Button, DeliberateButton, Dialog, Problem, useAction } from "../../shared/ui";

interface ConfirmProps {
  title: string;
  label: string;
  act(): Promise<unknown>;
  onClose(): void;
  children: ComponentChildren;
}

/** For what cannot be undone. */
export function Confirm({ title, label, act, onClose, children }: ConfirmProps) {
  const { run, problem, isBusy } = useAction();
  return (
    <Dialog title={title} onClose={onClose}>
      {children}
      <Problem reason={problem} />
      <div class="buttons">
        <Button onClick={onClose}>{t("player.keep")}</Button>
        <DeliberateButton
          class="primary grave"
          data-action="confirm"
          disabled={isBusy}
          onClick={() => run(() => act().then(onClose))}
        >
          {label}
        </DeliberateButton>
      </div>
    </Dialog>
  );
}
