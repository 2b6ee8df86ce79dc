import { existsSync, mkdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import path from "node:path";
import { logger } from "@colyseus/core";
import { UserError } from "../formats/user-error.js";
import type { Accounts } from "../store/accounts.js";
import { describeError, describeLocation, IN_MEMORY, isPostgres, openDatabase } from "../store/database.js";
import { lockSave } from "../store/lock.js";
import { newSecret } from "../store/secrets.js";
import type { Database } from "../store/tables.js";
import type { Settings } from "./settings.js";

/** Says where the game is saved, if that is not in the data folder's own `save.db`. */
const LOCATION_FILE = "database-location";

const isDefaultSave = (data: string, database: string) => path.resolve(database) === path.resolve(data, "save.db");

/** Creates a folder that only its owner can read, and that Git ignores. */
export function prepareDataFolder(folder: string): void {
  try {
    if (mkdirSync(folder, { recursive: true, mode: 0o700 })) writeFileSync(path.join(folder, ".gitignore"), "*\n");
  } catch (error) {
    throw new UserError(
      `Cannot make the data folder ${folder} (${(error as NodeJS.ErrnoException).code}). Name another with --data.`,
    );
  }
}

/** Where the game of this data folder was last saved, if not in the default place. It has no password in it. */
export function savedElsewhere(folder: string): string | undefined {
  const file = path.join(folder, LOCATION_FILE);
  return existsSync(file) ? readFileSync(file, "utf8").trim() : undefined;
}

/** Refuses the default place for a game that has left it, where players would find an old save or none. */
function checkLocation({ data, database }: Settings): void {
  const before = savedElsewhere(data);
  if (before && isDefaultSave(data, database))
    throw new UserError(
      `This game was last saved in ${before}. Name the save with --database. To go back to ${database}, delete ${path.join(data, LOCATION_FILE)}.`,
    );
}

export function noteLocation({ data, database }: Settings): void {
  const location = isPostgres(database) ? describeLocation(database) : path.resolve(database);
  const before = savedElsewhere(data);
  if (location === before || isDefaultSave(data, database)) return;
  if (before) logger.warn(`This game was last saved in ${before}, and now uses ${location}.`);
  try {
    writeFileSync(path.join(data, LOCATION_FILE), `${location}\n`, { mode: 0o600 });
  } catch (error) {
    // A server on PostgreSQL may run with no folder that it can write to.
    logger.warn(`Cannot note where the save is: ${describeError(error as Error)}`);
  }
}

/** Opens the save for a server, and keeps out any that does not share its Redis until the result is destroyed. */
export async function openSave(settings: Settings): Promise<Database> {
  if (settings.database === IN_MEMORY) return openDatabase(IN_MEMORY);
  checkLocation(settings);
  prepareDataFolder(settings.data);
  // First, so that a server which is refused has migrated nothing.
  const unlock = await lockSave(settings.database, settings.redis ? "member" : "alone");
  const db = await openDatabase(settings.database).catch((error) => unlock().then(() => Promise.reject(error)));
  noteLocation(settings);
  const destroy = db.destroy.bind(db);
  return Object.assign(db, { destroy: () => destroy().finally(unlock) });
}

/** The password goes to a private file, and never to the log. Resolves to whether the account is new. */
export async function ensureOperator(accounts: Accounts, folder: string, startZone: string): Promise<boolean> {
  const password = newSecret(18);
  if (!(await accounts.createOperator(password, startZone))) return false;
  const file = path.join(folder, "operator-password");
  rmSync(file, { force: true });
  writeFileSync(file, `${password}\n`, { mode: 0o600, flag: "wx" });
  logger.info(`The account "operator" was made. Its password is in ${file}`);
  return true;
}
