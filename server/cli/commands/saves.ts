import path from "node:path";
import { UserError } from "../../formats/user-error.js";
import { noteLocation, prepareDataFolder, savedElsewhere } from "../../host/data-folder.js";
import type { Settings } from "../../host/settings.js";
import type { Role } from "../../protocol/messages.js";
import { Accounts, EditorSessions } from "../../store/accounts.js";
import { backUp, requireSave, restore } from "../../store/backup.js";
import { isPostgres, openDatabase } from "../../store/database.js";
import { newSecret } from "../../store/secrets.js";
import { nameOfSetting } from "../flags.js";
import { settingsFor } from "../settings.js";

interface SaveOptions {
  database?: string;
}

/** A game that has moved to another database leaves its old `save.db` behind, which must not be taken for it. */
function findSave(dir: string | undefined, options: SaveOptions): Settings {
  const settings = settingsFor(dir, options);
  const elsewhere = !options.database && savedElsewhere(settings.data);
  if (elsewhere)
    throw new UserError(`This game was last saved in ${elsewhere}. Name the save with ${nameOfSetting("database")}.`);
  return settings;
}

export async function backup(file: string, dir: string | undefined, options: SaveOptions): Promise<void> {
  console.log(`Wrote ${file}. Accounts: ${await backUp(findSave(dir, options).database, file)}.`);
}

export async function restoreBackup(
  file: string,
  dir: string | undefined,
  options: SaveOptions & { replace?: true },
): Promise<void> {
  const settings = findSave(dir, options);
  const { data, database } = settings;
  const keepAs = options.replace && path.join(data, `replaced-${new Date().toISOString().replaceAll(":", "-")}.db`);
  prepareDataFolder(data);
  const { accounts, wasReplaced } = await restore(file, database, keepAs);
  if (isPostgres(database)) noteLocation(settings);
  console.log(`Restored ${file}. Accounts: ${accounts}.${wasReplaced ? ` What it replaced is in ${keepAs}` : ""}`);
}

export async function account(
  name: string,
  dir: string | undefined,
  options: SaveOptions & { role?: Role; newPassword?: true; editorLink?: true },
): Promise<void> {
  const { database } = findSave(dir, options);
  requireSave(database);
  const db = await openDatabase(database, { noMigration: true });
  try {
    const accounts = new Accounts(db);
    const found = await accounts.named(name);
    if (!found) throw new UserError(`There is no account "${name}". A player makes one by joining the game.`);
    const { role = found.role, newPassword } = options;
    const password = newPassword && newSecret(18);
    await accounts.setRole(found, role);
    if (password) await accounts.setPassword(found, password);
    const proof = password ? `the password ${password}` : found.password ? "a password" : "no password";
    console.log(`${found.name} has the role ${role}, and ${proof}`);
    const link = options.editorLink && (await new EditorSessions(db).newLink(name));
    if (link) console.log(`Put this after the server's address. It works once, within a day: ${link}`);
  } finally {
    await db.destroy();
  }
}
