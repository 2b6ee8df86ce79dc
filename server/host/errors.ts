import { logger } from "@colyseus/core";
import pTimeout from "p-timeout";
import { type JoinReply, SERVER_FULL, ZONE_FULL } from "../protocol/messages.js";
import { describeError } from "../store/database.js";

/** A request that is refused, with a status and a sentence for whoever sent it. */
export class HttpError extends Error {
  constructor(
    readonly status: number,
    message: string,
    readonly headers: Record<string, string> = {},
  ) {
    super(message);
  }
}

/** Something that a join needs is away or used up. The client should try again soon. */
export class Unavailable extends Error {
  constructor(
    readonly what: NonNullable<JoinReply["wait"]>,
    cause?: unknown,
  ) {
    super(what === "space" ? SERVER_FULL : what === "zone" ? ZONE_FULL : `The ${what} is away for now.`, { cause });
  }
}

const LOG_INTERVAL_MS = 10_000;

/** For a failure that is met again at every retry. The result logs its cause only now and then. */
export function throttledLogger(what: string): (cause: unknown) => void {
  let loggedAt = Number.NEGATIVE_INFINITY;
  return (cause) => {
    if (!(cause instanceof Error) || performance.now() < loggedAt + LOG_INTERVAL_MS) return;
    loggedAt = performance.now();
    logger.error(`${what}: ${describeError(cause)}`);
  };
}

/** What `work` gives, or nothing if it takes too long. It is not called off. */
export const withTimeout = <T>(milliseconds: number, work: PromiseLike<T>) =>
  pTimeout(work, { milliseconds, message: false });
