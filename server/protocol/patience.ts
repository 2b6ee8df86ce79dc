import { NotYet } from "./entrance.js";

/** In a cluster, a process that is silent for this long is asked, and then given this long again to answer. */
export const SILENCE_MS = 3000;
export const FIRST_JOIN_MS = 15_000;
export const REJOIN_MS = 60_000;

/** Rejects with `NotYet` if the work takes longer. */
export function within<T>(milliseconds: number, work: Promise<T>): Promise<T> {
  let timer: ReturnType<typeof setTimeout>;
  const late = new Promise<never>((_, reject) => {
    timer = setTimeout(() => reject(new NotYet("server")), milliseconds);
  });
  return Promise.race([work, late]).finally(() => clearTimeout(timer));
}

/** The pause is random, so that a whole zone's players do not all come back at once. */
export const pauseAfter = (attempt: number): Promise<void> =>
  new Promise((resolve) => setTimeout(resolve, Math.min(attempt * 150, 700) * (0.5 + Math.random())));
