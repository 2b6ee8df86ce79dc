import type { ComponentChildren } from "preact";
import { keepFocus } from "./hooks.js";

interface Props {
  /** The whole of what it does, for a tooltip and a screen reader. */
  label: string;
  /** It only looks off. A keyboard keeps its place, and a press is told why it fails. */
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
    onClick={onPress}
  >
    {children}
  </button>
);
