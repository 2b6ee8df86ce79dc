import { useEffect, useLayoutEffect, useReducer, useRef } from "preact/hooks";
import { onGameKey } from "../keys.js";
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
  useEffect(() => {
    const lifetime = new AbortController();
    onGameKey((event) => latest.current(event), lifetime.signal);
    return () => lifetime.abort();
  }, []);
}

/** The milliseconds left until a time on the server's clock. It renders again every `stepMs` until there are none. */
export function useCountdown(until: number, now: () => number, stepMs: number): number {
  const refresh = useRefresh();
  const left = Math.max(0, until - now());
  const isRunning = left > 0;
  useEffect(() => {
    const timer = isRunning ? setInterval(refresh, stepMs) : undefined;
    return () => clearInterval(timer);
  }, [isRunning, stepMs]);
  return left;
}

/** A clicked button must not keep the focus, or Enter would press it again instead of opening the command line. */
export const keepFocus = (event: MouseEvent) => event.preventDefault();
