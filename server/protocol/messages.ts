import type { SeatReservation } from "@colyseus/sdk";

export type { EventType, Reason, ZoneEvent } from "../sim/kernel/events.js";
export type { Outcome } from "../sim/kernel/outcome.js";

export const MAX_COMMAND_LENGTH = 300;
export const MAX_NAME_LENGTH = 24;

/** The close code of a connection whose player has taken a newer seat, through a door or from another tab. */
export const SEAT_REPLACED = 4100;

/** The body of `POST /api/join`. A `token` that the server still knows resumes that player. */
export interface JoinRequest {
  name?: string;
  token?: string;
  /** The server's operator key, which lets a new player possess NPCs. */
  operatorKey?: string;
}

export interface JoinReply {
  seat: SeatReservation;
  token: string;
}

/** The reply to the `hello` request. */
export interface Hello {
  /** The player's key in `players`, `bags` and `dialogs`. */
  id: string;
  /** The server's clock, in milliseconds. */
  time: number;
}
