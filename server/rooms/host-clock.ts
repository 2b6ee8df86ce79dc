/** Where rooms get the time. Tests put a hand-driven one in place of the real one. */
export interface HostClock {
  /** Milliseconds since the server began. */
  now(): number;
  /** Calls `wake` once, at `time` or just after. Returns a function that cancels it. */
  at(time: number, wake: () => void): () => void;
}

export function realClock(): HostClock {
  const origin = performance.now();
  const now = () => performance.now() - origin;
  return {
    now,
    at(time, wake) {
      // Node's timers can be up to a millisecond early.
      const timer = setTimeout(wake, Math.ceil(time - now()) + 1);
      return () => clearTimeout(timer);
    },
  };
}
