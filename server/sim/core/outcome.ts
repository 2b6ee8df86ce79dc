import type { Reason } from "./events.js";

export interface Refusal {
  ok: false;
  reason: Reason;
  /** A sentence to show to the player. */
  message: string;
}

/** How a command ended. */
export type Outcome = { ok: true } | Refusal;

export const DONE: Outcome = Object.freeze({ ok: true });

export const refuse = (reason: Reason, message: string): Refusal => ({ ok: false, reason, message });
