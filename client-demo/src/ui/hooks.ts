import { useEffect, useLayoutEffect, useReducer, useRef } from "preact/hooks";
import { onGameKey } from "../keys.js";
import type { Session } from "../session/session.js";

/** Renders the component again after every change to the session. */
export function useSession(session: Session): void {
  const [, refresh] = useReducer<number, void>((count) => count + 1, 0);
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

/** A clicked button must not keep the focus, or Enter would press it again instead of opening the command line. */
export const keepFocus = (event: MouseEvent) => event.preventDefault();
