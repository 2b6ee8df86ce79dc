import { UserError } from "../formats/user-error.js";
import { type Account, Accounts } from "./accounts.js";
import { hashToken, newSecret } from "./secrets.js";
import { addSession, DAY_MS, EDITOR_PREFIX } from "./sessions.js";
import type { Database } from "./tables.js";

const LINK_LIFETIME_MS = DAY_MS;

/** No token's hash has a colon, so a key cannot be used as a token, nor a token as a key. */
const hashKey = (key: string) => `key:${hashToken(key)}`;

/** Ways into the editor. None begins a visit, so the account's character plays on undisturbed. */
export class EditorSessions {
  constructor(private readonly db: Database) {}

  /** A path whose key works once. It is in the fragment, which browsers send to no server and no log. */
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
