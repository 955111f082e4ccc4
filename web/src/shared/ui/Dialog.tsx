import { type ComponentChildren, createContext } from "preact";
import { useContext, useId, useLayoutEffect, useRef } from "preact/hooks";
import { t } from "../i18n";
import { closeOnBack } from "../router";
import { Button } from "./Button";
import { useLatest } from "./hooks/events";
import { IconButton } from "./Icon";

interface DialogProps {
  title: string;
  onClose(): void;
  /** The label of a button that closes the dialog. It takes the focus, and replaces the cross. */
  action?: string;
  children: ComponentChildren;
}

/** What a dialog must not hide. Each one inside the provider shows it at its top. */
export const AboveDialogs = createContext<ComponentChildren>(null);

/** The browser gives the focus back to whatever had it, which may have gone meanwhile. */
function rescueFocus(): void {
  if (document.activeElement !== document.body) return;
  const places = document.querySelectorAll<HTMLElement>("dialog[open] > .dialog-body");
  (places[places.length - 1] ?? document.querySelector("h1"))?.focus({ preventScroll: true });
}

export function Dialog({ title, onClose, action, children }: DialogProps) {
  const dialog = useRef<HTMLDialogElement>(null);
  const actionButton = useRef<HTMLButtonElement>(null);
  const id = useId();
  const close = useLatest(onClose);
  useLayoutEffect(() => closeOnBack(() => close.current()), []);
  useLayoutEffect(() => {
    const element = dialog.current;
    element?.showModal();
    actionButton.current?.focus();
    return () => {
      element?.close();
      setTimeout(rescueFocus);
    };
  }, []);

  const cancel = (event: Event) => {
    event.preventDefault();
    onClose();
  };
  const closeFromBackdrop = (event: MouseEvent) => {
    if (!action && event.target === dialog.current) onClose();
  };
  return (
    // biome-ignore lint/a11y/useKeyWithClickEvents: Escape does the same, through onCancel
    <dialog
      ref={dialog}
      class="dialog paper"
      aria-labelledby={`${id}-title`}
      aria-describedby={action ? `${id}-body` : undefined}
      onCancel={cancel}
      onClick={closeFromBackdrop}
    >
      <header>
        <h2 id={`${id}-title`}>{title}</h2>
        {!action && <IconButton icon="close" label={t("app.close")} onClick={onClose} />}
      </header>
      {/* biome-ignore lint/a11y/noNoninteractiveTabindex: the keyboard must be able to scroll it */}
      <div class="dialog-body stack" id={`${id}-body`} tabIndex={0}>
        {children}
      </div>
      {action && (
        <footer class="buttons">
          <Button ref={actionButton} class="primary large" data-action="continue" onClick={onClose}>
            {action}
          </Button>
        </footer>
      )}
      {/* It comes last, so that it never takes the focus when the dialog opens. */}
      <div class="above-dialog">{useContext(AboveDialogs)}</div>
    </dialog>
  );
}
