import { type JoinReply, SERVER_FULL, ZONE_FULL } from "../protocol/messages.js";

/** A request that is refused, with a status and a sentence for whoever sent it. */
export class Refused extends Error {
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
