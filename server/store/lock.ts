import { realpathSync } from "node:fs";
import type { PoolClient } from "pg";
import { UserError } from "../formats/user-error.js";
import { cannotUse, createFile, describeLocation, IN_MEMORY, isPostgres } from "./database.js";

/** In PostgreSQL a lock is renewed this often, and is dropped if its holder freezes or is cut off for longer than `lapse`. */
const LOCK_MS = { renewal: 2000, lapse: 10_000 };

/** A server with no Redis, a server with one, or the `populace cluster` that has started a Redis of its own. */
type LockHolder = "alone" | "member" | "cluster";
type Unlock = () => Promise<void>;

/** The lock is SQLite's own, on an empty file beside the save, so the system drops it when the process dies. */
async function lockSqlite(file: string, holder: LockHolder): Promise<Unlock | undefined> {
  const { default: Libsql } = await import("libsql/promise");
  createFile(file);
  const lockFile = `${realpathSync(file)}-${holder === "cluster" ? "cluster" : "server"}.lock`;
  createFile(lockFile);
  const db = new Libsql(lockFile, {});
  const take = holder === "member" ? "begin; select * from sqlite_master" : "begin exclusive";
  try {
    await db.exec(`pragma busy_timeout = 500; pragma journal_mode = off; ${take}`);
    return async () => db.close();
  } catch (error) {
    db.close();
    if ((error as NodeJS.ErrnoException).code !== "SQLITE_BUSY") throw error;
    return undefined;
  }
}

/**
 * Holds the lock in an open transaction, which works through a pooler and holds back no vacuum. Only one member of a
 * cluster holds it at a time, so that they use up one connection between them. Gives nothing if it is refused.
 */
async function lockPostgres(connectionString: string, holder: LockHolder): Promise<Unlock | undefined> {
  const { createPool, localTimeouts, lockKey } = await import("./postgres.js");
  const pool = createPool(connectionString);
  let held: PoolClient | undefined;

  async function take(): Promise<boolean> {
    const client = await pool.connect();
    const tryLock = async (name: Parameters<typeof lockKey>[0], mode = ""): Promise<boolean> =>
      (await client.query(`select pg_try_advisory_xact_lock${mode}(${lockKey(name)}) as taken`)).rows[0].taken;
    try {
      await client.query(`begin isolation level read committed; ${localTimeouts(LOCK_MS.lapse)}`);
      const isTaken = await tryLock(holder === "cluster" ? "cluster" : "servers", holder === "member" ? "_shared" : "");
      if (isTaken && (holder !== "member" || (await tryLock("members")))) held = client;
      else await client.query("rollback").then(() => client.release());
      return isTaken;
    } catch (error) {
      client.release(true);
      throw error;
    }
  }

  function drop(): void {
    held?.release(true);
    held = undefined;
  }

  if (!(await take())) return pool.end().then(() => undefined);
  let renewing: Promise<unknown> | undefined;
  const timer = setInterval(() => {
    // While the database is away nobody can start, and the lock is taken again when it is back.
    renewing ??= (held?.query("select 1") ?? take()).catch(drop).finally(() => {
      renewing = undefined;
    });
  }, LOCK_MS.renewal).unref();

  return async () => {
    clearInterval(timer);
    await renewing;
    await held?.query("rollback").catch(() => {});
    drop();
    await pool.end();
  };
}

/** Refuses a server that would fight another for the zones of one save. Backups and other commands need no lock. */
export async function lockSave(location: string, holder: LockHolder): Promise<Unlock> {
  if (location === IN_MEMORY) return async () => {};
  const lock = isPostgres(location) ? lockPostgres : lockSqlite;
  const unlock = await lock(location, holder).catch((error) => Promise.reject(cannotUse(location, error)));
  if (unlock) return unlock;
  throw new UserError(
    `Another server is using the save ${describeLocation(location)}. Stop that one, or give both the same --redis.`,
  );
}
