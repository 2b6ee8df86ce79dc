import { NotYet } from "./entrance.js";

/** How long a process has to see a player out, and in a cluster to seat one. */
export const SILENCE_MS = 3000;
export const FIRST_JOIN_MS = 15_000;
export const REJOIN_SECONDS = 60;
const QUICK_ATTEMPTS = 100;

/** Rejects with `NotYet` if the work takes longer. */
export function within<T>(milliseconds: number, work: Promise<T>): Promise<T> {
  let timer: ReturnType<typeof setTimeout>;
  const late = new Promise<never>((_, reject) => {
    timer = setTimeout(() => reject(new NotYet("server")), milliseconds);
  });
  return Promise.race([work, late]).finally(() => clearTimeout(timer));
}

/** The pause is random, so that a whole zone's players do not all come back at once. In a long outage it grows. */
export function pauseAfter(attempt: number): Promise<void> {
  const pause = attempt > QUICK_ATTEMPTS ? 3000 : Math.min(attempt * 150, 700);
  return new Promise((resolve) => setTimeout(resolve, pause * (0.5 + Math.random())));
}
