import { randomInt, randomUUID } from "node:crypto";
import { SqliteIntrospector, sql, type Transaction } from "kysely";
import { UserError } from "../formats/user-error.js";
import type { Role } from "../protocol/messages.js";
import { Signal } from "../sim/core/signal.js";
import { MAX_NAME_LENGTH } from "../sim/features/players/players.js";
import { hashPassword, hashToken, newSecret, verifyPassword } from "./secrets.js";
import { addSession, DAY_MS, EDITOR_PREFIX, hashesOf, revoke, setExpiry } from "./sessions.js";
import { type Database, inChunks, ONE_ROW, precompiled, type Tables } from "./tables.js";

export type Account = Tables["accounts"];
export type StoredSession = Pick<Account, "role" | "visit"> & Omit<Tables["sessions"], "account_id">;

/** A visit is one sign-in. This is the value before the first, and after a change of password has ended one. */
export const NO_VISIT = "";

const NAME_DIGITS = 6;
const NUMBERED_IN_TURN = 30;

export const nameKey = (name: string) => name.normalize("NFKC").toLowerCase();

/** Names to try in order: the wanted one, then with 2, 3 and so on, then with a random number. */
function namesLike(wanted: string): string[] {
  const stem = [...wanted].slice(0, MAX_NAME_LENGTH - NAME_DIGITS).join("");
  const inTurn = Array.from({ length: NUMBERED_IN_TURN }, (_, index) => `${stem}${index + 2}`);
  return [wanted, ...inTurn, `${stem}${randomInt(100, 10 ** NAME_DIGITS)}`];
}

const withAccounts = (db: Database) => db.selectFrom("sessions").innerJoin("accounts", "accounts.id", "account_id");
const storedSessions = (db: Database) => withAccounts(db).select(["token_hash", "expires_at", "role", "visit"]);
const selectSession = precompiled((db, hash: string) =>
  storedSessions(db).where("token_hash", "=", hash).limit(ONE_ROW),
);
/** SQLite changes this number whenever another connection has committed. */
const selectDataVersion = precompiled((db) =>
  db.selectFrom(sql<{ data_version: number }>`pragma_data_version`.as("file")).select("data_version").limit(ONE_ROW),
);

/** Who may play which character. Each account has one, with the same id. */
export class Accounts {
  /** Emitted when this object has ended sessions or changed a role. */
  readonly revoked = new Signal<void>();
  private changes = 0;

  constructor(private readonly db: Database) {}

  named(name: string): Promise<Account | undefined> {
    return this.db.selectFrom("accounts").selectAll().where("name_key", "=", nameKey(name)).executeTakeFirst();
  }

  /** A name that is taken is numbered. If `externalId` has an account already, that is the result. */
  create(wanted: string, zone: string, { role = "player", externalId }: { role?: Role; externalId?: string } = {}) {
    return this.change(async (trx): Promise<Account> => {
      const accounts = trx.selectFrom("accounts");
      for (;;) {
        const known =
          externalId && (await accounts.selectAll().where("external_id", "=", externalId).executeTakeFirst());
        if (known) return known;
        const names = namesLike(wanted);
        const taken = await accounts.select("name_key").where("name_key", "in", names.map(nameKey)).execute();
        const name = names.find((name) => !taken.some(({ name_key }) => name_key === nameKey(name)));
        const account = name && (await insert(trx, name, zone, { role, external_id: externalId ?? null }));
        if (account) return account;
      }
    });
  }

  /** Gives nothing if the name is taken. */
  createExactly(name: string, zone: string): Promise<Account | undefined> {
    return this.change((trx) => insert(trx, name, zone, {}));
  }

  /** Makes the account `operator` with this password, unless there is one of that name. Says whether it did. */
  async createOperator(password: string, zone: string): Promise<boolean> {
    if (await this.named("operator")) return false;
    const keys = { role: "operator", password: await hashPassword(password) } as const;
    return (await this.change((trx) => insert(trx, "operator", zone, keys))) !== undefined;
  }

  /** Frees the name of a new guest who was never given their token. */
  discardGuest(id: string): Promise<void> {
    return this.change((trx) => deleteUnplayed(trx, [id]));
  }

  async withPassword(name: string, password: string): Promise<Account | undefined> {
    const account = await this.named(name);
    return (await verifyPassword(password, account?.password)) ? account : undefined;
  }

  /** The account with its session, which may have ended. */
  sessionOf(token: string): Promise<(Account & StoredSession) | undefined> {
    return withAccounts(this.db).selectAll().where("token_hash", "in", hashesOf(token)).executeTakeFirst();
  }

  /** Differs after a change by this object or by another connection. PostgreSQL has no cheap way to tell, and gives nothing. */
  async revision(): Promise<string | undefined> {
    const { db, changes } = this;
    if (!(db.introspection instanceof SqliteIntrospector)) return undefined;
    return `${changes} ${(await selectDataVersion(db, [])).rows[0]!.data_version}`;
  }

  async session(hash: string): Promise<StoredSession | undefined> {
    return (await selectSession(this.db, [hash])).rows[0];
  }

  async sessions(hashes: readonly string[]): Promise<Map<string, StoredSession>> {
    const found = new Map<string, StoredSession>();
    const query = storedSessions(this.db);
    for (const some of inChunks(hashes))
      for (const row of await query.where("token_hash", "in", some).execute()) found.set(row.token_hash, row);
    return found;
  }

  /** Begins a visit, which ends any other. The token, a new one unless it is given, is good for `lifetime` from now. */
  async signIn({ id }: Account, lifetime: number, renewed?: string): Promise<{ token: string; visit: string }> {
    const [token, visit] = [renewed ?? newSecret(), newSecret(9)];
    await this.change(async (trx) => {
      await trx.updateTable("accounts").set({ visit }).where("id", "=", id).execute();
      if (renewed)
        await setExpiry(trx, Date.now() + lifetime)
          .where("token_hash", "in", hashesOf(token))
          .execute();
      else await addSession(trx, hashToken(token), id, lifetime);
    });
    return { token, visit };
  }

  /** Ends every session of the token's account. The rows stay, to tell pruning when a guest last played. */
  signOut(token: string): Promise<void> {
    return this.changeAccess((trx) => {
      const owner = trx
        .selectFrom("sessions")
        .select("account_id")
        .where("token_hash", "in", hashesOf(token))
        .where("expires_at", ">", Date.now());
      return setExpiry(trx, Date.now()).where("account_id", "in", owner).execute();
    });
  }

  endSession(token: string): Promise<void> {
    return this.changeAccess((trx) => setExpiry(trx, Date.now()).where("token_hash", "in", hashesOf(token)).execute());
  }

  /** Ends every token but `keptToken`. Tabs share a token, so with `keptVisit` any other visit ends too. */
  async setPassword({ id }: Account, password: string, keptToken = "", keptVisit?: string): Promise<void> {
    const hash = await hashPassword(password);
    await this.changeAccess(async (trx) => {
      const account = trx.updateTable("accounts").where("id", "=", id);
      await account.set({ password: hash }).execute();
      if (keptVisit) await account.set({ visit: NO_VISIT }).where("visit", "!=", keptVisit).execute();
      await revoke(trx, id, "passwordChanged", ["not in", hashesOf(keptToken)]);
    });
  }

  /** An account that becomes a player is signed out of the editor. */
  setRole({ id }: Account, role: Role): Promise<void> {
    return this.changeAccess(async (trx) => {
      await trx.updateTable("accounts").set({ role }).where("id", "=", id).execute();
      if (role === "player") await revoke(trx, id, "roleLost", ["like", `${EDITOR_PREFIX}%`]);
    });
  }

  private async changeAccess(work: (trx: Transaction<Tables>) => Promise<unknown>): Promise<void> {
    await this.change(work);
    this.revoked.emit();
  }

  private change<T>(work: (trx: Transaction<Tables>) => Promise<T>): Promise<T> {
    return this.db
      .transaction()
      .execute(work)
      .finally(() => this.changes++);
  }
}

/** Gives nothing if another process has just taken the name. */
async function insert(trx: Transaction<Tables>, name: string, zone: string, keys: Partial<Account>) {
  const blank = { id: randomUUID(), role: "player", password: null, external_id: null, visit: NO_VISIT } as const;
  const account = await trx
    .insertInto("accounts")
    .values({ ...blank, name, name_key: nameKey(name), created_at: Date.now(), ...keys })
    .onConflict((on) => on.doNothing())
    .returningAll()
    .executeTakeFirst();
  if (account) await trx.insertInto("characters").values({ id: account.id, zone, data: null }).execute();
  return account;
}

const LINK_LIFETIME_MS = DAY_MS;

/** No token's hash has a colon, so a key cannot be used as a token, nor a token as a key. */
const hashKey = (key: string) => `key:${hashToken(key)}`;

/** Editor links and tokens. They begin no visit, so the account's character stays in the game. */
export class EditorSessions {
  constructor(private readonly db: Database) {}

  /** A path with a one-time key. The key is in the fragment, which browsers never send, so it reaches no log. */
  async newLink(name: string): Promise<string> {
    const account = await new Accounts(this.db).named(name);
    if (!account || account.role === "player")
      throw new UserError(`"${name}" is not a builder or an operator. Give the role with --role builder.`);
    const key = newSecret();
    await this.keep(hashKey(key), account, LINK_LIFETIME_MS);
    return `/editor#key=${key}`;
  }

  redeem(key: string): Promise<Account | undefined> {
    return this.db.transaction().execute(async (trx) => {
      const used = await trx
        .deleteFrom("sessions")
        .where("token_hash", "=", hashKey(key))
        .where("expires_at", ">", Date.now())
        .returning("account_id")
        .executeTakeFirst();
      return used && trx.selectFrom("accounts").selectAll().where("id", "=", used.account_id).executeTakeFirst();
    });
  }

  async newToken(account: Account, lifetime: number): Promise<string> {
    const token = newSecret();
    await this.keep(EDITOR_PREFIX + hashToken(token), account, lifetime);
    return token;
  }

  private keep(hash: string, { id }: Account, lifetime: number): Promise<void> {
    return this.db.transaction().execute((trx) => addSession(trx, hash, id, lifetime));
  }
}

/** For this long after a guest's last token ends, their name is kept. */
const GRACE_MS = 30 * DAY_MS;
/** Few enough that no zone waits long for the database. */
const GUESTS_AT_ONCE = 200;

/**
 * Deletes the guests who never entered the game and can no longer sign in. Resolves to how many there were.
 * Anyone who has played is kept, since a wrong clock or an old backup makes every token look long expired.
 */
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
      .innerJoin("characters", "characters.id", "accounts.id")
      .select("accounts.id")
      .where("data", "is", null)
      .where((eb) => eb.and({ role: "player", password: null, external_id: null }))
      .where("accounts.id", ">", after)
      .where("created_at", "<", cutoff)
      .where((eb) => eb.not(eb.exists(recentSessions.where("account_id", "=", eb.ref("accounts.id")))))
      .orderBy("accounts.id")
      .limit(GUESTS_AT_ONCE)
      .execute();
    const ids = guests.map(({ id }) => id);
    if (ids.length > 0) await deleteUnplayed(trx, ids);
    return ids;
  });
}

async function deleteUnplayed(trx: Transaction<Tables>, ids: string[]): Promise<void> {
  await trx.deleteFrom("sessions").where("account_id", "in", ids).execute();
  // If one has entered meanwhile, their row stays, and its foreign key fails the transaction.
  await trx.deleteFrom("characters").where("id", "in", ids).where("data", "is", null).execute();
  await trx.deleteFrom("accounts").where("id", "in", ids).execute();
}
