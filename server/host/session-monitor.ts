import { CLOSE_CODES, ROLES } from "../protocol/messages.js";
import type { SeatChecks, SeatTicket } from "../rooms/sessions/client-sessions.js";
import { type Accounts, NO_VISIT, type StoredSession } from "../store/accounts.js";
import { endReason } from "../store/sessions.js";

/** The command line changes accounts from another process, which has only the database in common with this one. */
const POLL_MS = 1000;

interface Watcher {
  tokenHash: string;
  review(session: StoredSession | undefined): void;
}

/** Gives nothing while the ticket holds. */
function closeCodeFor(ticket: SeatTicket, session: StoredSession | undefined): number | undefined {
  const end = endReason(session);
  if (end || !session) return CLOSE_CODES[end ?? "signedOut"];
  if (session.visit === NO_VISIT) return CLOSE_CODES.passwordChanged;
  if (session.visit !== ticket.visit) return CLOSE_CODES.replaced;
  if (session.role === ticket.role) return undefined;
  // A new seat has the higher role.
  return ROLES.indexOf(session.role) > ROLES.indexOf(ticket.role) ? CLOSE_CODES.moved : CLOSE_CODES.roleLost;
}

/** Checks the sessions that are in use in this process against the database, so that nothing outlasts its own. */
export class SessionMonitor implements SeatChecks {
  private readonly watchers = new Set<Watcher>();
  private timer?: NodeJS.Timeout;
  private isChecking = false;
  private isDue = false;

  constructor(private readonly accounts: Accounts) {}

  start(): void {
    this.timer = setInterval(() => this.check(), POLL_MS).unref();
  }

  stop(): void {
    clearInterval(this.timer);
    this.watchers.clear();
  }

  /** Calls `review` at every check. Returns a function that stops that. */
  watch(tokenHash: string, review: Watcher["review"]): () => void {
    const watcher = { tokenHash, review };
    this.watchers.add(watcher);
    return () => void this.watchers.delete(watcher);
  }

  async checkTicket(ticket: SeatTicket): Promise<number | undefined> {
    return closeCodeFor(ticket, (await this.accounts.sessions([ticket.tokenHash])).get(ticket.tokenHash));
  }

  watchTicket(ticket: SeatTicket, close: (code: number) => void): () => void {
    return this.watch(ticket.tokenHash, (session) => {
      const code = closeCodeFor(ticket, session);
      if (code) close(code);
    });
  }

  /** One runs at a time. If one is under way, another follows it, since it may have read too early. */
  async check(): Promise<void> {
    this.isDue = true;
    if (this.isChecking) return;
    this.isChecking = true;
    while (this.isDue) {
      this.isDue = false;
      const watchers = [...this.watchers];
      // While the database is away, zones and joins say so.
      const sessions = await this.accounts.sessions(watchers.map(({ tokenHash }) => tokenHash)).catch(() => undefined);
      if (!sessions) break;
      for (const watcher of watchers) if (this.watchers.has(watcher)) watcher.review(sessions.get(watcher.tokenHash));
    }
    this.isChecking = false;
  }
}
