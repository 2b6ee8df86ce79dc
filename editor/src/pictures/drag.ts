import { isRepeat } from "../controls/repeat-guard.js";
import type { Point } from "./map-camera.js";

/** A press that moves less than this is a click. */
const SLACK_PIXELS = 4;

export interface DragSteps {
  /** `by` is in pixels from the press. */
  move(by: Point, event: PointerEvent): void;
  drop?(by: Point, event: PointerEvent): void;
  click?(): void;
  /** Escape gives up a drag. */
  cancel?(): void;
}

/** Follows the pointer from a press until it is let go. */
export function drag(press: PointerEvent, steps: DragSteps): void {
  if (press.button !== 0) return;
  press.stopPropagation();
  const listening = new AbortController();
  const options = { signal: listening.signal, capture: true };
  const offset = ({ clientX, clientY }: PointerEvent) => ({ x: clientX - press.clientX, y: clientY - press.clientY });
  let hasMoved = false;
  const move = (event: PointerEvent) => {
    const by = offset(event);
    hasMoved ||= Math.hypot(by.x, by.y) >= SLACK_PIXELS;
    if (hasMoved) steps.move(by, event);
  };
  const release = (event: PointerEvent) => {
    listening.abort();
    if (hasMoved) steps.drop?.(offset(event), event);
    else if (!isRepeat(event)) steps.click?.();
  };
  const cancel = () => {
    listening.abort();
    steps.cancel?.();
  };
  addEventListener("pointermove", move, options);
  addEventListener("pointerup", release, options);
  addEventListener("pointercancel", cancel, options);
  addEventListener("keydown", ({ key }) => key === "Escape" && cancel(), options);
}

const ARROWS: Record<string, Point> = {
  ArrowLeft: { x: -1, y: 0 },
  ArrowRight: { x: 1, y: 0 },
  ArrowUp: { x: 0, y: -1 },
  ArrowDown: { x: 0, y: 1 },
};

/** The direction of an arrow key, which is then kept from the page and from whatever is around. */
export function takeArrow(event: KeyboardEvent): Point | undefined {
  const step = ARROWS[event.key];
  if (!step) return undefined;
  event.preventDefault();
  event.stopPropagation();
  return step;
}
