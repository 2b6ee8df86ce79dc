import { mkdirSync, rmSync, writeFileSync } from "node:fs";
import path from "node:path";
import { logger } from "@colyseus/core";
import { UserError } from "../formats/user-error.js";
import type { Accounts } from "../store/accounts.js";
import { newSecret } from "../store/secrets.js";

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
