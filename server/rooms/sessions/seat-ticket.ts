import type { Role, Session } from "../../protocol/messages.js";

/** What the server puts in a seat reservation, and a room finds in `client.auth`. None of it comes from the client. */
export interface SeatTicket {
  accountId: string;
  visit: string;
  tokenHash: string;
  role: Role;
  /** Only for a seat from `/matchmake`. */
  session?: Session;
}

/** Both give a close code when a ticket is no longer valid. */
export interface SeatChecks {
  checkTicket(ticket: SeatTicket): Promise<number | undefined>;
  /** Returns a function that stops watching. */
  watchTicket(ticket: SeatTicket, close: (code: number) => void): () => void;
}
