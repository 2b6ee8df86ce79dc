import { useRef, useState } from "preact/hooks";
import type { JsonObject } from "../../json.js";
import { drag, takeArrow } from "../drag.js";
import type { Point } from "../map-camera.js";
import { type Entry, type Grip, SNAP_MINUTES, shifted } from "./entries.js";
import { clock, DAY, DAYS, span } from "./time.js";

interface BarProps {
  entry: Entry;
  day: number;
  isFaulty: boolean;
  set(written: JsonObject | undefined): void;
  edit(): void;
}

export function EntryBar({ entry, day, isFaulty, set, edit }: BarProps) {
  const track = useRef<HTMLDivElement>(null);
  const [dragged, setDragged] = useState<Entry>();
  const { times, length, days, goal, written } = dragged ?? entry;
  const { from, until } = times;
  if (from === undefined) return <div class="track" />;

  const commit = (next: Entry) => {
    if (next !== entry) set(next.written);
    setDragged(undefined);
  };
  const follow = (grip: Grip) => (press: PointerEvent) => {
    const at = ({ x }: Point) =>
      shifted(entry, grip, Math.round((x * DAY) / track.current!.clientWidth / SNAP_MINUTES) * SNAP_MINUTES);
    drag(press, { move: (by) => setDragged(at(by)), drop: (by) => commit(at(by)), cancel: () => commit(entry) });
  };
  const onKeyDown = (event: KeyboardEvent) => {
    const step = takeArrow(event);
    // Up and down are the fine adjustment.
    if (step) commit(shifted(entry, event.shiftKey ? "end" : "whole", step.x * SNAP_MINUTES - step.y));
    else if (event.key === "Delete" || event.key === "Backspace") set(undefined);
    else if (event.key === "Enter") edit();
  };
  const hours = until === undefined ? `from ${clock(from)}` : `${clock(from)}–${clock(until)}`;
  const label = [hours, written.days && [written.days].flat().join(", ")].filter(Boolean).join(" · ");
  const end = from + length;
  // What runs past midnight is the end of the day before's entry.
  const parts = [{ start: from, end: Math.min(end, DAY), begun: day }];
  if (end > DAY) parts.push({ start: 0, end: end - DAY, begun: (day + DAYS.length - 1) % DAYS.length });
  const longest = Math.max(...parts.map((part) => part.end - part.start));

  return (
    <div class="track" ref={track}>
      {parts.map((part, index) => (
        <button
          type="button"
          key={index}
          class={`entry ${until === undefined ? "open-ended" : ""} ${isFaulty ? "faulty" : ""} ${days?.includes(part.begun) === false ? "other-day" : ""}`}
          style={span(part.start, part.end)}
          tabindex={index === 0 ? 0 : -1}
          aria-label={`${goal}, ${label}${index === 0 ? "" : ", after midnight"}`}
          onPointerDown={follow("whole")}
          onKeyDown={onKeyDown}
          onDblClick={edit}
        >
          {index === 0 && <i class="grip start" onPointerDown={follow("start")} />}
          {part.end - part.start === longest && (
            <span class={longest >= 12 * label.length ? "" : part.end > DAY * 0.75 ? "before" : "after"}>{label}</span>
          )}
          {index === parts.length - 1 && <i class="grip end" onPointerDown={follow("end")} />}
        </button>
      ))}
    </div>
  );
}
