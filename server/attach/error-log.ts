import { logger } from "@colyseus/core";

const MAX_REMEMBERED = 100;

/** Logs what goes wrong instead of throwing it into the game's room. What recurs with every patch is logged once. */
export class ErrorLog {
  private readonly logged = new Set<string>();

  /** `where` names the room. */
  constructor(private readonly where: string) {}

  attempt<T>(what: string, run: () => T): T | undefined {
    try {
      return run();
    } catch (error) {
      this.report(what, error);
      return undefined;
    }
  }

  report(what: string, error: unknown): void {
    const summary = `${what}: ${error}`;
    if (this.logged.has(summary)) return;
    if (this.logged.size >= MAX_REMEMBERED) this.logged.clear();
    this.logged.add(summary);
    logger.error(`attachNpcs in ${this.where}: ${what} failed: ${error instanceof Error ? error.stack : error}`);
  }
}
