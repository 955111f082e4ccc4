import "./tools.css";
import type { ComponentProps } from "preact";
import { Icon, type IconName } from "../../../shared/ui";

interface ToolProps extends Omit<ComponentProps<"button">, "class" | "role"> {
  icon: IconName;
  word: string;
  /** This says more than the word, to a screen reader and under the pointer. */
  label?: string;
  class: string;
}

/** One of the buttons beside the reader's seat. Its word is dropped where there is no room. */
export function Tool({ icon, word, label = word, class: extra, ...rest }: ToolProps) {
  return (
    <button type="button" class={`tool ${extra}`} aria-label={label} title={label} {...rest}>
      <Icon name={icon} />
      <span>{word}</span>
    </button>
  );
}
