import type { ComponentChildren } from "preact";
import { keepFocus } from "./hooks.js";

interface Props {
  /** The whole of what it does, for a tooltip and a screen reader. */
  label: string;
  /** It stays focusable, so that a keyboard does not lose its place when the last one is bought. */
  isOff?: boolean;
  onPress(): void;
  children: ComponentChildren;
}

export const ActionButton = ({ label, isOff, onPress, children }: Props) => (
  <button
    type="button"
    class="action"
    aria-label={label}
    aria-disabled={isOff}
    title={label}
    onMouseDown={keepFocus}
    onClick={isOff ? undefined : onPress}
  >
    {children}
  </button>
);
