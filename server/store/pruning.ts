import { DAY_MS } from "./sessions.js";
import type { Database } from "./tables.js";

/** For this long after a guest's last token ends, an operator can still give them a password. */
const GRACE_MS = 30 * DAY_MS;
/** Few enough that no zone waits long for the database. */
const GUESTS_AT_ONCE = 200;

/** Deletes the guests who can never sign in again, with their characters. Resolves to how many there were. */
export async function pruneGuests(db: Database): Promise<number> {
  const cutoff = Date.now() - GRACE_MS;
  let [count, after] = [0, ""];
  for (;;) {
    const ids = await pruneSome(db, cutoff, after);
    count += ids.length;
    if (ids.length < GUESTS_AT_ONCE) return count;
    after = ids.at(-1)!;
  }
}

function pruneSome(db: Database, cutoff: number, after: string): Promise<string[]> {
  return db.transaction().execute(async (trx) => {
    const recentSessions = trx.selectFrom("sessions").select("account_id").where("expires_at", ">", cutoff);
    const guests = await trx
      .selectFrom("accounts")
      .select("id")
      .where((eb) => eb.and({ role: "player", password: null, external_id: null }))
      .where("id", ">", after)
      .where("created_at", "<", cutoff)
      .where((eb) => eb.not(eb.exists(recentSessions.where("account_id", "=", eb.ref("accounts.id")))))
      .orderBy("id")
      .limit(GUESTS_AT_ONCE)
      .execute();
    const ids = guests.map(({ id }) => id);
    if (ids.length === 0) return ids;
    await trx.deleteFrom("sessions").where("account_id", "in", ids).execute();
    await trx.deleteFrom("characters").where("id", "in", ids).execute();
    await trx.deleteFrom("accounts").where("id", "in", ids).execute();
    return ids;
  });
}
