import type { Transaction } from "kysely";
import type { Tables } from "./tables.js";

export const DAY_MS = 86_400_000;

/** Adds a session, and clears away those of its account that have ended. */
export async function addSession(trx: Transaction<Tables>, hash: string, accountId: string, lifetime: number) {
  const now = Date.now();
  await trx.deleteFrom("sessions").where("account_id", "=", accountId).where("expires_at", "<=", now).execute();
  await trx
    .insertInto("sessions")
    .values({ token_hash: hash, account_id: accountId, expires_at: now + lifetime })
    .execute();
}
