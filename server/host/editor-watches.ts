import { LIVE_LIMITS } from "../protocol/editor-live.js";
import type { Account, StoredSession } from "../store/accounts.js";
import { endOf } from "../store/sessions.js";
import type { Backend } from "./backend.js";

/** The live watches that were asked for through this process. Each ends with its session, and frees what it possessed. */
export class EditorWatches {
  private readonly stops = new Map<string, () => void>();

  constructor(private readonly backend: Backend) {}

  renew({ name: by, token_hash }: Account & StoredSession, { zone, watcher }: { zone: string; watcher: string }): void {
    const { sessions, clock, cluster, live } = this.backend;
    const key = JSON.stringify([by, zone, watcher]);
    const lapsesAt = clock.now() + LIVE_LIMITS.lapseSeconds * 1000;
    this.stops.get(key)?.();
    const stop = sessions.watch(token_hash, (session) => {
      const hasEnded = endOf(session) !== undefined || session?.role === "player";
      if (!hasEnded && clock.now() <= lapsesAt) return;
      stop();
      this.stops.delete(key);
      if (!hasEnded) return;
      const question = { by, watcher, order: { do: "leave" } } as const;
      // If the zone cannot be reached, the watch lapses by itself.
      (cluster?.ask(zone, question) ?? live.answer(zone, question)).catch(() => {});
    });
    this.stops.set(key, stop);
  }
}
