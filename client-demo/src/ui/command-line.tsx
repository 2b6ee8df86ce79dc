import { useRef } from "preact/hooks";
import { MAX_COMMAND_LENGTH } from "../protocol.js";
import { useGameKey } from "./hooks.js";

interface Props {
  /** False while a dialog has a field of its own. */
  opensOnEnter: boolean;
  onLine(line: string): void;
}

export function CommandLine({ opensOnEnter, onLine }: Props) {
  const field = useRef<HTMLInputElement>(null);
  const history = useRef({ lines: [] as string[], shown: 0 }).current;

  useGameKey((event) => {
    if (opensOnEnter && event.key === "Enter" && !(event.target instanceof HTMLButtonElement)) event.preventDefault();
    else if (event.key !== "/") return;
    field.current?.focus();
  });

  function edit({ key, isComposing }: KeyboardEvent): void {
    const input = field.current!;
    if (isComposing) return;
    if (key === "ArrowUp" || key === "ArrowDown") {
      history.shown = Math.max(0, Math.min(history.lines.length, history.shown + (key === "ArrowUp" ? -1 : 1)));
      input.value = history.lines[history.shown] ?? "";
    }
    if (key === "Enter" && input.value.trim()) {
      history.shown = history.lines.push(input.value.trim());
      onLine(input.value.trim());
      input.value = "";
    }
    if (key === "Escape") input.value = "";
    if (key === "Enter" || key === "Escape") input.blur();
  }

  return (
    <input
      ref={field}
      aria-label="Command"
      placeholder="Chat, or type /help"
      maxLength={MAX_COMMAND_LENGTH - "say ".length}
      autocomplete="off"
      autocapitalize="off"
      enterkeyhint="send"
      onKeyDown={edit}
    />
  );
}
