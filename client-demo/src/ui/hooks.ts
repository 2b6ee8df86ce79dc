import type { RefObject } from "preact";
import { useEffect, useLayoutEffect, useReducer, useRef, useState } from "preact/hooks";
import { onGameKey } from "../keys.js";
import type { Device } from "../session/lessons.js";
import type { Session } from "../session/session.js";

const useRefresh = () => useReducer<number, void>((count) => count + 1, 0)[1];

/** Renders the component again after every change to the session. */
export function useSession(session: Session): void {
  const refresh = useRefresh();
  useLayoutEffect(() => session.watch(refresh), [session]);
}

export function useGameKey(listener: (event: KeyboardEvent) => void): void {
  const latest = useRef(listener);
  latest.current = listener;
  useLayoutEffect(() => {
    const lifetime = new AbortController();
    onGameKey((event) => latest.current(event), lifetime.signal);
    return () => lifetime.abort();
  }, []);
}

/** Renders the component again every `stepMs`. */
export function useTicks(stepMs: number, isRunning = true): void {
  const refresh = useRefresh();
  useEffect(() => {
    const timer = isRunning ? setInterval(refresh, stepMs) : undefined;
    return () => clearInterval(timer);
  }, [isRunning, stepMs]);
}

/** The milliseconds left until a time on the clock `now`. It renders again every `stepMs` until there are none. */
export function useCountdown(until: number, now: () => number, stepMs: number): number {
  const left = Math.max(0, until - now());
  useTicks(stepMs, left > 0);
  return left;
}

/** What the player last played with. */
export function useDevice(): Device {
  const [device, setDevice] = useState<Device>(matchMedia("(pointer: coarse)").matches ? "touch" : "mouse");
  useGameKey(() => setDevice("keyboard"));
  useEffect(() => {
    const hear = ({ pointerType }: PointerEvent) => setDevice(pointerType === "mouse" ? "mouse" : "touch");
    window.addEventListener("pointerdown", hear);
    return () => window.removeEventListener("pointerdown", hear);
  }, []);
  return device;
}

/** For the `ref` of what has just opened, so that Tab leads to its buttons. It never interrupts typing. */
export function takeFocus(element: HTMLElement | null): void {
  queueMicrotask(() => document.activeElement instanceof HTMLInputElement || element?.focus({ preventScroll: true }));
}

/** A clicked button must not keep the focus, or Enter would press it again instead of opening the command line. */
export const keepFocus = (event: MouseEvent) => event.preventDefault();

/** For the `ref` of a panel. It takes the focus as it opens, and takes it back when the button that had it goes. */
export function usePanelFocus(): RefObject<HTMLDivElement | null> {
  const panel = useRef<HTMLDivElement>(null);
  const hadFocus = panel.current?.contains(document.activeElement);
  useLayoutEffect(() => takeFocus(panel.current), []);
  useLayoutEffect(() => {
    if (hadFocus && document.activeElement === document.body) takeFocus(panel.current);
  });
  return panel;
}

/** Every row that a list has had since it opened. One that `isGone` keeps its place, so no other slides under the pointer. */
export function useSteadyRows<Row>(rows: ReadonlyMap<string, Row>): { key: string; row: Row; isGone: boolean }[] {
  const seen = useRef(new Map<string, Row>()).current;
  for (const [key, row] of rows) seen.set(key, row);
  return [...seen].map(([key, row]) => ({ key, row, isGone: !rows.has(key) }));
}
