import { logger } from "@colyseus/core";

const COMPLAINT_MS = 10_000;

/** For a failure that is met again at every retry. The result logs its cause only now and then. */
export function complainer(what: string): (cause: unknown) => void {
  let complainedAt = Number.NEGATIVE_INFINITY;
  return (cause) => {
    if (!(cause instanceof Error) || performance.now() < complainedAt + COMPLAINT_MS) return;
    complainedAt = performance.now();
    logger.error(`${what}: ${describeError(cause)}`);
  };
}

/** A refused connection to a name with several addresses has only a code. */
export const describeError = ({ message, code }: NodeJS.ErrnoException) => message || `${code}`;
