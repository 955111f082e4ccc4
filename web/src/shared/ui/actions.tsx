// Buttons and forms that ask something of the back end, wait for it, and show why it failed.
import type { ComponentChildren, ComponentProps } from "preact";
import { useState } from "preact/hooks";
import { t } from "../i18n";
import { Button, DeliberateButton } from "./Button";
import { Dialog } from "./Dialog";
import { Problem } from "./fields/controls";
import { useAction } from "./hooks/useAction";

interface ActionProps extends Omit<ComponentProps<typeof Button>, "onClick"> {
  act(): Promise<unknown>;
}

export function ActionButton({ act, disabled, ...button }: ActionProps) {
  const { run, problem, isBusy } = useAction();
  return (
    <>
      <Problem reason={problem} />
      <Button {...button} disabled={disabled || isBusy} onClick={() => run(act)} />
    </>
  );
}

export const submitted = (action: () => unknown) => (event: Event) => {
  event.preventDefault();
  action();
};

/** A form that ends in one large button, which has the `label` and any other props. */
export function ActionForm(props: ActionProps & { label: string }) {
  const { act, label, disabled, children, ...button } = props;
  const { run, problem, isBusy } = useAction();
  return (
    <form class="stack" onSubmit={submitted(() => run(act))}>
      {children}
      <Problem reason={problem} />
      <Button type="submit" class="primary large save" {...button} disabled={disabled || isBusy}>
        {label}
      </Button>
    </form>
  );
}

/** The first tap turns the button's words into the `question`, and only a second tap acts. */
export function SureButton(props: ActionProps & { question: string }) {
  const { act, question, children, ...button } = props;
  const [isAsking, setAsking] = useState(false);
  const { run, problem, isBusy } = useAction();
  return (
    <>
      <Problem reason={problem} />
      <DeliberateButton
        {...button}
        since={isAsking}
        class={isAsking ? "bad" : undefined}
        disabled={isBusy}
        onClick={() => (isAsking ? run(act) : setAsking(true))}
      >
        <span aria-live="polite">{isAsking ? question : children}</span>
      </DeliberateButton>
    </>
  );
}

interface ConfirmProps {
  label: string;
  /** The dialog's heading, where that is not the `label`. */
  title?: string;
  /** The words of the dialog's button, where they are not the `label`. */
  answer?: string;
  act(): Promise<unknown>;
  children: ComponentChildren;
}

/** A dialog that asks before doing what cannot be undone. */
export function Confirm(props: ConfirmProps & { onClose(): void }) {
  const { label, title = label, answer = label, act, onClose, children } = props;
  const { run, problem, isBusy } = useAction();
  return (
    <Dialog title={title} onClose={onClose}>
      {children}
      <Problem reason={problem} />
      <div class="buttons">
        <Button onClick={onClose}>{t("app.cancel")}</Button>
        <DeliberateButton
          class="primary grave"
          data-action="confirm"
          disabled={isBusy}
          onClick={() => run(() => act().then(onClose))}
        >
          {answer}
        </DeliberateButton>
      </div>
    </Dialog>
  );
}

export function ConfirmButton(props: ConfirmProps & ActionProps) {
  const { label, title, answer, act, children, ...button } = props;
  const [isAsking, setAsking] = useState(false);
  return (
    <>
      <Button {...button} onClick={() => setAsking(true)}>
        {label}
      </Button>
      {isAsking && <Confirm {...props} onClose={() => setAsking(false)} />}
    </>
  );
}
