import FlatQueue from "flatqueue";
import { BUSY_MS } from "../../core/clock.js";
import type { ZoneEvent } from "../../sim/core/events.js";
import { NOTICE_MS } from "../../sim/core/space/wake-ups.js";
import { LEAST_NOTICE_MS } from "../../sim/features/wandering/wander.js";
import type { Outbox } from "../colyseus/outbox.js";
import { NEVER } from "./sight.js";

/** The longest that an onlooker waits to hear of a change, so that one write may carry several. */
export const ONLOOKER_MS = 130;
/** More clients than this are left for the next wake-up, so that a crowd does not pause the zone. */
const MAX_FLUSHES = 200;

const floorTo = (time: number, period: number) => Math.floor(time / period) * period;

/** The last of the moments at which a room sees to things that can wait, that gives notice of what happens at `time`. */
export const noticeOf = (time: number) => floorTo(time - LEAST_NOTICE_MS, LEAST_NOTICE_MS);

/** One client: the state and the events that it has yet to be sent, and by when. */
export class Recipient {
  dueAt = NEVER;
  events: ZoneEvent[] = [];

  constructor(
    readonly outbox: Outbox,
    sendEvents: (events: ZoneEvent[]) => void,
  ) {
    outbox.onFlush = () => {
      const { events } = this;
      this.dueAt = NEVER;
      if (events.length === 0) return;
      this.events = [];
      sendEvents(events);
    };
  }
}

/** Writes to each socket as late as play allows, since a write costs more than all that goes in it. */
export class Delivery {
  /** By `dueAt`. Those who have been flushed since are passed over. */
  private readonly queue = new FlatQueue<Recipient>();

  constructor(private readonly clock: { readonly now: number }) {}

  /** The earliest time by which somebody must be flushed. */
  get nextDueAt(): number {
    const { queue } = this;
    while (queue.length > 0 && queue.peek()!.dueAt !== queue.peekValue()) queue.pop();
    return queue.peekValue() ?? NEVER;
  }

  /** For a client's own affairs. */
  atOnce(recipient: Recipient): void {
    this.by(recipient, this.clock.now);
  }

  /** For something that a client will see at `time`, which may be past, or never. */
  inTimeFor(recipient: Recipient, time: number): void {
    const { now } = this.clock;
    const latest = noticeOf(Math.min(time, now + NOTICE_MS));
    this.by(recipient, Math.max(latest, floorTo(now + ONLOOKER_MS, BUSY_MS)));
  }

  /** Flushes those who are due by a time. */
  flush(until: number): void {
    const { now } = this.clock;
    for (let count = 0; this.nextDueAt < NEVER && this.nextDueAt <= until; count++) {
      if (count >= MAX_FLUSHES && this.nextDueAt > now + ONLOOKER_MS) return;
      const recipient = this.queue.pop()!;
      recipient.dueAt = NEVER;
      recipient.outbox.flush();
    }
  }

  private by(recipient: Recipient, time: number): void {
    if (time >= recipient.dueAt) return;
    recipient.dueAt = time;
    this.queue.push(recipient, time);
  }
}
