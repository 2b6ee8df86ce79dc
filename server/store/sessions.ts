import type { Transaction } from "kysely";
import type { EndReason } from "../protocol/messages.js";
import { hashToken } from "./secrets.js";
import type { Tables } from "./tables.js";

export const DAY_MS = 86_400_000;

/** A session that is revoked has one of these for its expiry, so that any process can tell its holder why. */
const REVOKED_AT = { passwordChanged: -1, roleLost: -2 } as const;

export const EDITOR_PREFIX = "editor:";

/** A token is stored under the first, or if the editor gave it out, under the second. */
export const hashesOf = (token: string) => [hashToken(token), EDITOR_PREFIX + hashToken(token)] as const;

/** Gives nothing for a session that goes on. One that is not there has been cleared away. */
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

/** An update, for the caller to narrow. A session that has ended stays ended. */
export const setExpiry = (trx: Transaction<Tables>, time: number) =>
  trx.updateTable("sessions").set({ expires_at: time }).where("expires_at", ">", Date.now());

/** Ends those of an account's sessions that `hashes` picks, and clears away the last that ended for that reason. */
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
