import type { ComponentProps } from "preact";
import { useId, useState } from "preact/hooks";
import { type Limits, readNumber } from "./read-number.js";

/** A number, or else the text as it was typed, so that nothing can go on with a number that the field does not show. */
export type Typed = number | string | undefined;

export const asTyped = (value: unknown): Typed =>
  typeof value === "number" || typeof value === "string" ? value : undefined;

type Props = Limits & {
  value: Typed;
  onValue(value: Typed): void;
  /** Whether emptying it gives `undefined`. */
  isOptional?: boolean;
} & Pick<ComponentProps<"input">, "id" | "title" | "placeholder" | "aria-label" | "aria-invalid" | "aria-describedby">;

/** Every field for a number. The browser's own would drop a decimal comma without a word. */
export function NumberInput({ value, onValue, isOptional, min, max, isWhole, ...input }: Props) {
  const id = useId();
  const [typed, setTyped] = useState<{ text: string; value: Typed }>();
  const read = (text: string) => readNumber(text, { min, max, isWhole });
  const problem = typeof value === "string" ? read(value).problem : undefined;

  function type(text: string): void {
    const next = isOptional && text.trim() === "" ? undefined : (read(text).value ?? text);
    setTyped({ text, value: next });
    if (next !== value) onValue(next);
  }

  return (
    <>
      <input
        {...input}
        {...(problem && { "aria-invalid": true, "aria-describedby": id })}
        class="number"
        inputMode="decimal"
        autocomplete="off"
        value={typed && typed.value === value ? typed.text : `${value ?? ""}`}
        onInput={({ currentTarget }) => type(currentTarget.value)}
        onBlur={() => setTyped(undefined)}
      />
      {problem && (
        <small id={id} class="input-problem" aria-live="polite">
          {problem}
        </small>
      )}
    </>
  );
}
