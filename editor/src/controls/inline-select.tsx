import type { ComponentChildren } from "preact";
import { Icon } from "./icon.js";

interface Props {
  label: string;
  help?: string;
  look: string;
  value: string;
  options: { value: string; label: string }[];
  onChange(value: string): void;
  children: ComponentChildren;
}

/** A native drop-down that shows its children while it is shut, and so is no wider than they are. */
export const InlineSelect = ({ label, help, look, value, options, onChange, children }: Props) => (
  <span class={`inline-select ${look}`} title={help}>
    <span aria-hidden="true">{children}</span>
    <Icon name="chevron" />
    <select aria-label={label} value={value} onChange={({ currentTarget }) => onChange(currentTarget.value)}>
      {options.map((option) => (
        <option key={option.value} value={option.value}>
          {option.label}
        </option>
      ))}
    </select>
  </span>
);
