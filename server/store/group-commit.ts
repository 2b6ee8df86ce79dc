import { SqliteIntrospector, type Transaction } from "kysely";
import type { Database, Tables } from "./tables.js";

/** A group's statements run on the game's thread at one go. */
const MAX_GROUP = 16;

type Work<T> = (trx: Transaction<Tables>) => Promise<T>;

interface Write {
  work: Work<unknown>;
  resolve(result: unknown): void;
  reject(error: unknown): void;
}

/** Puts the writes that are waiting for the database into one transaction, so that they share its flush to disk. */
class GroupCommit {
  private readonly waiting: Write[] = [];
  private isWriting = false;

  constructor(private readonly db: Database) {}

  add<T>(work: Work<T>): Promise<T> {
    return new Promise((resolve, reject) => {
      this.waiting.push({ work, resolve, reject });
      if (!this.isWriting) void this.writeAll();
    });
  }

  private async writeAll(): Promise<void> {
    this.isWriting = true;
    while (this.waiting.length > 0) await this.writeGroup();
    this.isWriting = false;
  }

  private async writeGroup(): Promise<void> {
    const { db, waiting } = this;
    const group = [waiting.shift()!];
    try {
      const results = await db.transaction().execute(async (trx) => {
        // Others have come while the transaction was beginning.
        group.push(...waiting.splice(0, MAX_GROUP - 1));
        const results = [];
        for (const { work } of group) results.push(await work(trx));
        return results;
      });
      for (const [index, { resolve }] of group.entries()) resolve(results[index]);
    } catch (error) {
      if (group.length === 1) return group[0]!.reject(error);
      // One's fault must not fail the others.
      for (const { work, resolve, reject } of group) await db.transaction().execute(work).then(resolve, reject);
    }
  }
}

const groups = new WeakMap<Database, GroupCommit>();

/**
 * Runs `work` in a transaction, which it may share with others, and may run it twice. SQLite has one writer at a time.
 * PostgreSQL has many, and groups their flushes itself.
 */
export function inSharedTransaction<T>(db: Database, work: Work<T>): Promise<T> {
  if (!groups.has(db) && db.introspection instanceof SqliteIntrospector) groups.set(db, new GroupCommit(db));
  return groups.get(db)?.add(work) ?? db.transaction().execute(work);
}
