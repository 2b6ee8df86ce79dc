import { randomInt, randomUUID } from "node:crypto";
import type { Transaction } from "kysely";
import type { Role } from "../protocol/messages.js";
import { Signal } from "../sim/core/signal.js";
import { MAX_NAME_LENGTH } from "../sim/features/players/players.js";
import { hashPassword, hashToken, isPassword, newSecret } from "./secrets.js";
import { addSession, EDITOR_PREFIX, hashesOf, revoke, setExpiry } from "./sessions.js";
import { type Database, inChunks, type Tables } from "./tables.js";

export type Account = Tables["accounts"];
export type StoredSession = Pick<Account, "role" | "visit"> & Tables["sessions"];

/** An account's visit before its first, and after a change of password has ended one. */
export const NO_VISIT = "";

const NAME_DIGITS = 6;
const NUMBERED_IN_TURN = 30;

export const nameKey = (name: string) => name.normalize("NFKC").toLowerCase();

/** The name, then it with 2, 3 and so on, and then with some longer number. */
function namesLike(wanted: string): string[] {
  const stem = [...wanted].slice(0, MAX_NAME_LENGTH - NAME_DIGITS).join("");
  const inTurn = Array.from({ length: NUMBERED_IN_TURN }, (_, index) => `${stem}${index + 2}`);
  return [wanted, ...inTurn, `${stem}${randomInt(100, 10 ** NAME_DIGITS)}`];
}

/** Who may play which character. Each account has one, with the same id. */
export class Accounts {
  /** Sessions have been ended, or a role changed, through this object. */
  readonly revoked = new Signal<void>();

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

  async withPassword(name: string, password: string): Promise<Account | undefined> {
    const account = await this.named(name);
    return (await isPassword(password, account?.password)) ? account : undefined;
  }

  /** The account with its session, which may have ended. */
  sessionOf(token: string): Promise<(Account & StoredSession) | undefined> {
    return this.joined.selectAll().where("token_hash", "in", hashesOf(token)).executeTakeFirst();
  }

  /** By hash. */
  async sessions(hashes: readonly string[]): Promise<Map<string, StoredSession>> {
    const found = new Map<string, StoredSession>();
    const query = this.joined.selectAll("sessions").select(["role", "visit"]);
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

  /** Ends every session of the token's account. They stay for a while, to say when a guest was last able to play. */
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

  /** Ends that token alone. */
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

  /** One who becomes a player is signed out of the editor. */
  setRole({ id }: Account, role: Role): Promise<void> {
    return this.changeAccess(async (trx) => {
      await trx.updateTable("accounts").set({ role }).where("id", "=", id).execute();
      if (role === "player") await revoke(trx, id, "roleLost", ["like", `${EDITOR_PREFIX}%`]);
    });
  }

  private get joined() {
    return this.db.selectFrom("sessions").innerJoin("accounts", "accounts.id", "account_id");
  }

  private async changeAccess(work: (trx: Transaction<Tables>) => Promise<unknown>): Promise<void> {
    await this.change(work);
    this.revoked.emit();
  }

  private change<T>(work: (trx: Transaction<Tables>) => Promise<T>): Promise<T> {
    return this.db.transaction().execute(work);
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
