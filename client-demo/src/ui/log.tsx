import { useLayoutEffect, useMemo, useRef } from "preact/hooks";
import type { LogEntry } from "../session/session.js";

export function Log({ entries }: { entries: readonly LogEntry[] }) {
  const box = useRef<HTMLDivElement>(null);
  const showLatest = () => box.current?.scrollTo(0, box.current.scrollHeight);
  useLayoutEffect(showLatest, [entries]);
  // It shrinks when the typing ends, and when a phone is turned.
  useLayoutEffect(() => {
    const observer = new ResizeObserver(showLatest);
    observer.observe(box.current!);
    return () => observer.disconnect();
  }, []);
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
