import { useEffect, useRef, useState } from "preact/hooks";
import { MAX_COMMAND_LENGTH } from "../protocol.js";
import { keepFocus, useGameKey } from "./hooks.js";

interface Props {
  name: string;
  /** With choices on offer, the number keys must stay free until the player asks to type. */
  takesFocus: boolean;
  onLine(line: string): void;
}

/** Free text for an NPC that listens. */
export function ReplyField({ name, takesFocus, onLine }: Props) {
  const field = useRef<HTMLInputElement>(null);
  const [said, setSaid] = useState("");

  // A phone's keyboard would cover the greeting.
  useEffect(() => void (takesFocus && matchMedia("(hover: hover)").matches && field.current?.focus()), []);
  useGameKey((event) => {
    if (event.key !== "Enter" || event.target instanceof HTMLButtonElement) return;
    event.preventDefault();
    field.current?.focus();
  });

  function submit(event: Event): void {
    event.preventDefault();
    const text = field.current!.value.trim();
    field.current!.value = "";
    if (!text) return void field.current!.blur();
    if (!text.startsWith("/")) setSaid(text);
    onLine(text);
  }

  return (
    <form class="reply" onSubmit={submit}>
      {said && <small class="faint">You said: {said}</small>}
      <div class="row">
        <input
          ref={field}
          aria-label={`Say to ${name}`}
          placeholder="Say anything"
          maxLength={MAX_COMMAND_LENGTH - "say ".length}
          autocomplete="off"
          enterkeyhint="send"
          onKeyDown={({ key, isComposing }) => key === "Escape" && !isComposing && onLine("/bye")}
        />
        <button type="submit" class="primary" onMouseDown={keepFocus}>
          Say
        </button>
      </div>
    </form>
  );
}
