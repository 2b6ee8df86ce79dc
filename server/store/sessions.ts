import type { Transaction } from "kysely";
import type { EndReason } from "../protocol/messages.js";
import { hashToken } from "./secrets.js";
import type { Tables } from "./tables.js";

export const DAY_MS = 86_400_000;

/** A revoked session gets one of these as its expiry, so that any process can tell the user why it ended. */
const REVOKED_AT = { passwordChanged: -1, roleLost: -2 } as const;

export const EDITOR_PREFIX = "editor:";

/** A game token is stored under the first hash, and an editor token under the second. */
export const hashesOf = (token: string) => [hashToken(token), EDITOR_PREFIX + hashToken(token)] as const;

/** Why a session ended, or nothing if it is still valid. A missing session has expired and been deleted. */
export function endReason(session: { expires_at: number } | undefined): EndReason | undefined {
  if (session?.expires_at === REVOKED_AT.passwordChanged) return "passwordChanged";
  if (session?.expires_at === REVOKED_AT.roleLost) return "roleLost";
  return session && session.expires_at > Date.now() ? undefined : "signedOut";
}

/** Adds a session, and clears away those of its account that have expired. */
export async function addSession(trx: Transaction<Tables>, hash: string, accountId: string, lifetime: number) {
  const now = Date.now();
  await trx
    .deleteFrom("sessions")
    .where("account_id", "=", accountId)
    .where((eb) => eb.between("expires_at", 0, now))
    .execute();
  await trx
    .insertInto("sessions")
    .values({ token_hash: hash, account_id: accountId, expires_at: now + lifetime })
    .execute();
}

/** Returns an update to which the caller adds conditions. It never revives a session that has ended. */
export const setExpiry = (trx: Transaction<Tables>, time: number) =>
  trx.updateTable("sessions").set({ expires_at: time }).where("expires_at", ">", Date.now());

/** Ends the account's sessions that match `hashes`, and deletes those that ended earlier for the same reason. */
export async function revoke(
  trx: Transaction<Tables>,
  accountId: string,
  reason: keyof typeof REVOKED_AT,
  hashes: [operator: "like", pattern: string] | [operator: "not in", hashes: readonly string[]],
): Promise<void> {
  const time = REVOKED_AT[reason];
  await trx.deleteFrom("sessions").where("account_id", "=", accountId).where("expires_at", "=", time).execute();
  await setExpiry(trx, time).where("account_id", "=", accountId).where("token_hash", hashes[0], hashes[1]).execute();
}
