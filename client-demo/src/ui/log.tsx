import { useLayoutEffect, useMemo, useRef } from "preact/hooks";
import type { LogEntry } from "../session/session.js";

export function Log({ entries }: { entries: readonly LogEntry[] }) {
  const box = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => box.current?.scrollTo(0, box.current.scrollHeight), [entries]);
  // The screen renders on every state patch, and few of those add a line.
  const lines = useMemo(
    () =>
      entries.map(({ key, tone, speaker, text }) => (
        <p key={key} class={tone}>
          {speaker && <b>{speaker}: </b>}
          {text}
        </p>
      )),
    [entries],
  );
  return (
    <div ref={box} class="log" role="log">
      {lines}
    </div>
  );
}
