import { copyFileSync, existsSync, mkdtempSync, renameSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import path from "node:path";
import { UserError } from "../formats/user-error.js";
import { describeLocation, isPostgres, openDatabase } from "./database.js";
import { type Database, inChunks, pagesOf, TABLE_KEYS, type Tables } from "./tables.js";

const ROWS_PER_PAGE = 1000;
const TABLES = Object.keys(TABLE_KEYS) as (keyof Tables)[];

/** Replaces all that `to` holds with one moment of `from`, in one transaction. */
function copy(from: Database, to: Database): Promise<void> {
  const reading = from.transaction().setAccessMode("read only").setIsolationLevel("repeatable read");
  return reading.execute((source) =>
    to.transaction().execute(async (target) => {
      for (const table of TABLES.toReversed()) await target.deleteFrom(table).execute();
      for (const table of TABLES)
        for await (const rows of pagesOf(source, table, ROWS_PER_PAGE))
          for (const chunk of inChunks(rows)) await target.insertInto(table).values(chunk).execute();
      // A server that is still running must not write over what was copied.
      await target.updateTable("zones").set({ holder: null }).execute();
    }),
  );
}

async function withDatabase<T>(
  location: string,
  work: (db: Database) => Promise<T>,
  { noMigration = false } = {},
): Promise<T> {
  const db = await openDatabase(location, { longTimeouts: true, noMigration });
  return work(db).finally(() => db.destroy());
}

async function countAccounts(db: Database): Promise<number> {
  const query = db.selectFrom("accounts").select(db.fn.countAll().as("count"));
  return Number((await query.executeTakeFirstOrThrow()).count);
}

/** Gives `work` a file in a temporary folder, which is removed afterwards. */
async function inTempFolder<T>(parent: string, work: (file: string) => Promise<T>): Promise<T> {
  const folder = mkdtempSync(path.join(parent, ".populace-"));
  return work(path.join(folder, "save.db")).finally(() => rmSync(folder, { recursive: true }));
}

export function requireSave(location: string): void {
  if (!isPostgres(location) && !existsSync(location))
    throw new UserError(`There is no save at ${describeLocation(location)}. Name it with --data or --database.`);
}

/** Writes a save, which may be in use, to a new SQLite file. Resolves to the number of accounts. */
export async function backUp(location: string, file: string): Promise<number> {
  requireSave(location);
  if (existsSync(file)) throw new UserError(`${file} exists already. Choose another name.`);
  return inTempFolder(path.dirname(file), async (partial) => {
    const write = (from: Database) => withDatabase(partial, (to) => copy(from, to).then(() => countAccounts(to)));
    const count = await withDatabase(location, write, { noMigration: true });
    renameSync(partial, file);
    return count;
  });
}

/** A save with accounts is replaced only if `keepAs` names a file to back it up to. `file` is never changed. */
export async function restore(file: string, location: string, keepAs?: string) {
  return inTempFolder(tmpdir(), (working) => {
    copyFileSync(file, working);
    if (existsSync(`${file}-wal`)) copyFileSync(`${file}-wal`, `${working}-wal`);
    return withDatabase(working, async (from) => {
      if (!(await from.selectFrom("world").select("id").executeTakeFirst()))
        throw new UserError(`${file} holds no saved game. Name a file from "populace backup".`);
      const wasReplaced = (await withDatabase(location, countAccounts)) > 0;
      if (wasReplaced) {
        if (!keepAs)
          throw new UserError(`${describeLocation(location)} holds a game already. To replace it, add --replace.`);
        await backUp(location, keepAs);
      }
      await withDatabase(location, (to) => copy(from, to));
      return { accounts: await countAccounts(from), wasReplaced };
    }).catch((error) => {
      if (error instanceof UserError) error.message = error.message.replace(working, file);
      throw error;
    });
  });
}
