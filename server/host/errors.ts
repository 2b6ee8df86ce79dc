import { logger } from "@colyseus/core";
import pTimeout from "p-timeout";
import { type JoinReply, SERVER_FULL, ZONE_FULL } from "../protocol/messages.js";
import { describeError } from "../store/database.js";

/** Refuses a request, with a status and a message for the sender. */
export class HttpError extends Error {
  constructor(
    readonly status: number,
    message: string,
    readonly headers: Record<string, string> = {},
  ) {
    super(message);
  }
}

/** Something that a join needs is unreachable or full. The client should try again soon. */
export class Unavailable extends Error {
  constructor(
    readonly what: NonNullable<JoinReply["wait"]>,
    cause?: unknown,
  ) {
    super(what === "space" ? SERVER_FULL : what === "zone" ? ZONE_FULL : `The ${what} is away for now.`, { cause });
  }
}

const LOG_INTERVAL_MS = 10_000;

/** For a failure that repeats at every retry: logs it at most once per interval. */
export function throttledLogger(what: string): (cause: unknown) => void {
  let loggedAt = Number.NEGATIVE_INFINITY;
  return (cause) => {
    if (!(cause instanceof Error) || performance.now() < loggedAt + LOG_INTERVAL_MS) return;
    loggedAt = performance.now();
    logger.error(`${what}: ${describeError(cause)}`);
  };
}

/** Resolves to `undefined` if `work` takes too long. The work is not cancelled. */
export const withTimeout = <T>(milliseconds: number, work: PromiseLike<T>) =>
  pTimeout(work, { milliseconds, message: false });
