import type { Log } from "../loading/log.js";

const MAX_REMEMBERED = 100;

/** Logs what goes wrong instead of throwing it into the game. What recurs at every step is logged once. */
export class ErrorLog {
  private readonly logged = new Set<string>();

  constructor(
    private readonly where: string,
    private readonly log: Log,
  ) {}

  attempt<T>(what: string, run: () => T): T | undefined {
    try {
      return run();
    } catch (error) {
      this.report(what, error);
      return undefined;
    }
  }

  warn(message: string): void {
    this.log.warn(`${this.where}: ${message}`);
  }

  report(what: string, error: unknown): void {
    const summary = `${what}: ${error}`;
    if (this.logged.has(summary)) return;
    if (this.logged.size >= MAX_REMEMBERED) this.logged.clear();
    this.logged.add(summary);
    this.log.error(`${this.where}: ${what} failed: ${error instanceof Error ? error.stack : error}`);
  }
}
