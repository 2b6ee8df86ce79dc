import { existsSync, mkdirSync, writeFileSync } from "node:fs";
import path from "node:path";
import { type Dialect, Kysely, sql } from "kysely";
import { UserError } from "../formats/user-error.js";
import { FORMAT, migrate, readFormat } from "./migrations.js";
import type { Database, Tables } from "./tables.js";

export const IN_MEMORY = ":memory:";

/** Machines whose wall clocks differ by less than this still share one world clock. */
const CLOCK_SLACK_MS = 1000;

export const isPostgres = (location: string) => /^postgres(ql)?:\/\//i.test(location);

/** The location without any password, so that it is safe to log. */
export function describeLocation(location: string): string {
  if (!location.includes("://")) return location;
  const url = URL.parse(location);
  return url ? `${url.protocol}//${url.host}${url.pathname}` : "the URL that was given";
}

/** A refused connection to a host with several addresses has a code and no message. */
export const describeError = ({ message, code }: NodeJS.ErrnoException) => message || `${code}`;

export const cannotUse = (location: string, error: Error) =>
  new UserError(`Cannot use the database ${describeLocation(location)}: ${describeError(error)}`);

/** Makes an empty file that only its owner can read. SQLite gives its other files the same permissions. */
export function createFile(file: string): void {
  // Closing a file drops every lock that this process has on it, so one that exists is not opened.
  if (existsSync(file)) return;
  mkdirSync(path.dirname(file), { recursive: true, mode: 0o700 });
  writeFileSync(file, "", { flag: "a", mode: 0o600 });
}

async function dialectFor(location: string, longTimeouts: boolean): Promise<Dialect> {
  if (isPostgres(location)) return (await import("./postgres.js")).postgresDialect(location, longTimeouts);
  if (location.includes("://")) throw new Error("a URL must begin with postgres://");
  if (location !== IN_MEMORY) createFile(location);
  return (await import("./sqlite.js")).sqliteDialect(location);
}

/**
 * Opens a PostgreSQL URL or an SQLite file, and migrates it. `longTimeouts` is for long transactions, such as a backup.
 * `noMigration` refuses a database that would need one.
 */
export async function openDatabase(
  location: string,
  { longTimeouts = false, noMigration = false } = {},
): Promise<Database> {
  let db: Database | undefined;
  try {
    db = new Kysely<Tables>({ dialect: await dialectFor(location, longTimeouts) });
    const format = await readFormat(db);
    if (noMigration && format === 0) throw new Error("it holds no saved game.");
    if (noMigration && format < FORMAT)
      throw new Error(`it has the older format ${format}. Use the version that wrote it.`);
    if (!isPostgres(location)) await sql`pragma journal_mode = wal`.execute(db);
    if (format < FORMAT) await migrate(db);
    return db;
  } catch (error) {
    await db?.destroy().catch(() => {});
    throw cannotUse(location, error as Error);
  }
}

/** Creates and changes nothing, and may be used beside a running server. Gives nothing if there is no save there. */
export async function readDatabase<T>(location: string, read: (db: Database) => Promise<T>): Promise<T | undefined> {
  const dialect = isPostgres(location)
    ? await dialectFor(location, false)
    : (await import("./sqlite.js")).sqliteDialect(location, { isReadOnly: true });
  const db = new Kysely<Tables>({ dialect });
  try {
    return (await readFormat(db)) === 0 ? undefined : await read(db);
  } finally {
    await db.destroy();
  }
}

/** Rejects if a write would be refused. It matches no row, so that it locks none and leaves nothing to vacuum. */
export async function checkWritable(db: Database): Promise<void> {
  await db.transaction().execute((trx) => trx.updateTable("world").set({ began_at: 0 }).where("id", "<", 0).execute());
}

/** The world's clock at the latest commit. */
export async function readSavedTime(db: Database): Promise<number> {
  return (await db.selectFrom("zones").select(db.fn.max("time").as("time")).executeTakeFirst())?.time ?? 0;
}

/** When the world's clock read 0. It moves back if the wall clock is set back, so that game time never reverses. */
export function readWorldStart(db: Database): Promise<number> {
  return db.transaction().execute(async (trx) => {
    const latestStart = Date.now() - (await readSavedTime(trx));
    await trx
      .insertInto("world")
      .values({ id: 1, began_at: latestStart })
      .onConflict((on) => on.doNothing())
      .execute();
    await trx
      .updateTable("world")
      .set({ began_at: latestStart })
      .where("began_at", ">", latestStart + CLOCK_SLACK_MS)
      .execute();
    return (await trx.selectFrom("world").select("began_at").executeTakeFirstOrThrow()).began_at;
  });
}
