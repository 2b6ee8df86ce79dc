import { randomInt, randomUUID } from "node:crypto";
import type { Transaction } from "kysely";
import type { Role } from "../protocol/messages.js";
import { MAX_NAME_LENGTH } from "../sim/players.js";
import { hashPassword, hashToken, isPassword, newSecret } from "./secrets.js";
import { addSession } from "./sessions.js";
import type { Database, Tables } from "./tables.js";

export type Account = Tables["accounts"];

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

  withToken(token: string): Promise<Account | undefined> {
    return this.db
      .selectFrom("sessions")
      .innerJoin("accounts", "accounts.id", "account_id")
      .selectAll("accounts")
      .where("token_hash", "=", hashToken(token))
      .where("expires_at", ">", Date.now())
      .executeTakeFirst();
  }

  /** Begins a visit, which ends any other. The token, a new one unless it is given, is good for `lifetime` from now. */
  async signIn({ id }: Account, lifetime: number, renewed?: string): Promise<{ token: string; visit: string }> {
    const [token, visit] = [renewed ?? newSecret(), newSecret(9)];
    await this.change(async (trx) => {
      await trx.updateTable("accounts").set({ visit }).where("id", "=", id).execute();
      if (renewed) await setExpiry(trx, token, Date.now() + lifetime);
      else await addSession(trx, hashToken(token), id, lifetime);
    });
    return { token, visit };
  }

  /** The session stays for a while, to say when a guest was last able to play. */
  async signOut(token: string): Promise<void> {
    await this.change((trx) => setExpiry(trx, token, Date.now()));
  }

  /** Every token but `keptToken` stops working. */
  async setPassword({ id }: Account, password: string, keptToken = ""): Promise<void> {
    const hash = await hashPassword(password);
    await this.change(async (trx) => {
      await trx.updateTable("accounts").set({ password: hash }).where("id", "=", id).execute();
      await trx
        .deleteFrom("sessions")
        .where("account_id", "=", id)
        .where("token_hash", "!=", hashToken(keptToken))
        .execute();
    });
  }

  async setRole({ id }: Account, role: Role): Promise<void> {
    await this.change((trx) => trx.updateTable("accounts").set({ role }).where("id", "=", id).execute());
  }

  private change<T>(work: (trx: Transaction<Tables>) => Promise<T>): Promise<T> {
    return this.db.transaction().execute(work);
  }
}

/** A session that has ended stays ended. */
const setExpiry = (trx: Transaction<Tables>, token: string, time: number) =>
  trx
    .updateTable("sessions")
    .set({ expires_at: time })
    .where("token_hash", "=", hashToken(token))
    .where("expires_at", ">", Date.now())
    .execute();

/** Gives nothing if another process has just taken the name. */
async function insert(trx: Transaction<Tables>, name: string, zone: string, keys: Partial<Account>) {
  const blank = { id: randomUUID(), role: "player", password: null, external_id: null, visit: "" } as const;
  const account = await trx
    .insertInto("accounts")
    .values({ ...blank, name, name_key: nameKey(name), created_at: Date.now(), ...keys })
    .onConflict((on) => on.doNothing())
    .returningAll()
    .executeTakeFirst();
  if (account) await trx.insertInto("characters").values({ id: account.id, zone, data: null }).execute();
  return account;
}
