/** Where rooms get the time. Tests put a hand-driven one in place of the real one. */
export interface HostClock {
  /** Milliseconds since the world began. */
  now(): number;
  /** Calls `wake` once, at `time` or just after. Returns a function that cancels it. */
  at(time: number, wake: () => void): () => void;
}

/** `beganAt` is on the wall clock, which is read only now, so that setting it moves no zone. */
export function realClock(beganAt: number): HostClock {
  const origin = performance.now() - Math.max(0, Date.now() - beganAt);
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
