import type { HostClock } from "../core/clock.js";
import type { Seat } from "../protocol/messages.js";
import type { Definitions } from "../sim/core/definitions.js";
import type { Zone } from "../sim/zone.js";
import type { ZoneSave } from "../store/zone-save.js";
import type { WorldVariables } from "./persistence/world-variables.js";
import type { SeatTicket } from "./sessions/seat-ticket.js";

/** What all the rooms of a process share. */
export interface ProcessContext {
  /** The latest content that loaded without errors. */
  content: Definitions;
  variables: WorldVariables;
  clock: HostClock;
  seed: string | number;
  limits: { messagesPerSecond: number; linesPerMinute: number };
  /** Each is called with every new zone. */
  listeners: ((zone: Zone) => void)[];
  /** The saves whose present commit has failed, or has had no answer for too long. */
  failingSaves: Set<ZoneSave>;
  /** Shuts every room if the process has lost its lease, as it may have while it was frozen. */
  checkLease(): void;
  /** A seat in the zone that a player has gone to. It counts as a join, and rejects if they may not have one now. */
  nextSeat(ticket: SeatTicket): Promise<Seat>;
  /** The public addresses of a cluster's processes. */
  peers(): string[] | undefined;
  /** Metrics. Durations are in milliseconds. */
  meters: { ticked(duration: number): void; saved(duration: number): void };
}
