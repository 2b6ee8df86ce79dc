import { CLOSE_CODES, ROLES } from "../protocol/messages.js";
import type { SeatChecks, SeatTicket } from "../rooms/sessions/seat-ticket.js";
import { type Accounts, NO_VISIT, type StoredSession } from "../store/accounts.js";
import { endReason } from "../store/sessions.js";

/** Sessions are polled because the command line changes accounts directly in the database. */
const POLL_MS = 1000;

interface Watcher {
  tokenHash: string;
  review(session: StoredSession | undefined): void;
  /** As it was last read, and the revision of the accounts at that time. */
  session?: StoredSession;
  revision?: string;
}

/** The code to close a client with, or nothing while its ticket is valid. */
function closeCodeFor(ticket: SeatTicket, session: StoredSession | undefined): number | undefined {
  const end = endReason(session);
  if (end || !session) return CLOSE_CODES[end ?? "signedOut"];
  if (session.visit === NO_VISIT) return CLOSE_CODES.passwordChanged;
  if (session.visit !== ticket.visit) return CLOSE_CODES.replaced;
  if (session.role === ticket.role) return undefined;
  // A promoted player reconnects to get the new role.
  return ROLES.indexOf(session.role) > ROLES.indexOf(ticket.role) ? CLOSE_CODES.moved : CLOSE_CODES.roleLost;
}

/** Checks this process's sessions against the database, so that a connection ends when its session does. */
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
    return closeCodeFor(ticket, await this.accounts.session(ticket.tokenHash));
  }

  watchTicket(ticket: SeatTicket, close: (code: number) => void): () => void {
    return this.watch(ticket.tokenHash, (session) => {
      const code = closeCodeFor(ticket, session);
      if (code) close(code);
    });
  }

  /** A call during a check starts another after it, because the first may have read too early. */
  async check(): Promise<void> {
    this.isDue = true;
    if (this.isChecking) return;
    this.isChecking = true;
    while (this.isDue) {
      this.isDue = false;
      const watchers = [...this.watchers];
      // The error is not logged here, because zones and joins already report it.
      if (watchers.length === 0 || !(await this.refresh(watchers).catch(() => false))) break;
      for (const watcher of watchers) if (this.watchers.has(watcher)) watcher.review(watcher.session);
    }
    this.isChecking = false;
  }

  /** Reads the sessions that may have changed since they were last read. */
  private async refresh(watchers: readonly Watcher[]): Promise<true> {
    const revision = await this.accounts.revision();
    const stale = watchers.filter((watcher) => revision === undefined || watcher.revision !== revision);
    if (stale.length === 0) return true;
    const sessions = await this.accounts.sessions(stale.map(({ tokenHash }) => tokenHash));
    for (const watcher of stale) Object.assign(watcher, { revision, session: sessions.get(watcher.tokenHash) });
    return true;
  }
}
