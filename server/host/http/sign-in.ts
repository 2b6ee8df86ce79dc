import type { IncomingMessage } from "node:http";
import { z } from "zod";
import { END_MESSAGES, type JoinRequest, MIN_PASSWORD_LENGTH, ROLES, type Session } from "../../protocol/messages.js";
import type { SeatTicket } from "../../rooms/sessions/seat-ticket.js";
import { nameProblem } from "../../sim/features/players/players.js";
import { type Account, type Accounts, NO_VISIT, nameKey, type StoredSession } from "../../store/accounts.js";
import { hashToken, verifyPassword } from "../../store/secrets.js";
import { DAY_MS, endReason } from "../../store/sessions.js";
import { HttpError, Unavailable } from "../errors.js";
import type { Settings } from "../settings.js";
import type { Guard } from "./guard.js";

const MAX_PASSWORD_LENGTH = 200;

const identitySchema = z.object({
  id: z.string().regex(/^[^\p{Cc}\p{Cs}]{1,200}$/u),
  name: z.string().optional(),
  role: z.enum(ROLES).optional(),
});

/** `id` is the game's own, and never changes. `name` is used for a new character if it is valid and free. */
export type Identity = z.input<typeof identitySchema>;

/** A game's own check of a join's `credential`. It returns nothing for an invalid one. */
export type Identify = (
  credential: string,
  request: IncomingMessage,
) => Promise<Identity | undefined> | Identity | undefined;

export const bearerToken = ({ headers }: IncomingMessage) => /^Bearer (\S+)$/i.exec(headers.authorization ?? "")?.[1];

/** Finds the account behind a request, by token, password or credential. */
export class SignIn {
  constructor(
    private readonly accounts: Accounts,
    private readonly guard: Guard,
    private readonly settings: Settings,
    private readonly startZone: () => string,
    private readonly identify?: Identify,
  ) {}

  async begin(given: JoinRequest, request: IncomingMessage): Promise<{ ticket: SeatTicket; session: Session }> {
    const { token, visit } = given;
    const account = await this.accountFor(given, request);
    await this.guard.joins.take(account.id);
    const isResumed = token !== undefined && visit !== undefined;
    if (isResumed && account.visit === NO_VISIT) throw new HttpError(401, END_MESSAGES.passwordChanged);
    if (isResumed && visit !== account.visit) throw new HttpError(409, "You have signed in somewhere else.");
    const keys = isResumed
      ? { token, visit }
      : await this.accounts.signIn(account, this.settings.tokenDays * DAY_MS, token);
    const isGuest = account.password === null && account.external_id === null;
    const { id: accountId, role, token_hash: tokenHash = hashToken(keys.token) } = account;
    return { ticket: { accountId, role, tokenHash, visit: keys.visit }, session: { ...keys, role, isGuest } };
  }

  async withToken(token: string): Promise<Account & StoredSession> {
    const account = await this.accounts.sessionOf(token);
    const end = endReason(account);
    if (end) throw new HttpError(401, END_MESSAGES[end]);
    return account!;
  }

  async withPassword(name: string, password: string, request: IncomingMessage): Promise<Account> {
    const account = await this.attempt(name, request, async () =>
      nameProblem(name) ? undefined : this.accounts.withPassword(name, password),
    );
    if (!account) throw new HttpError(401, "That name and password do not match.");
    return account;
  }

  /** An existing password must be given too, so that a stolen token cannot lock the owner out. */
  async setPassword(
    { token, password, current = "", visit }: { token: string; password: string; current?: string; visit?: string },
    request: IncomingMessage,
  ) {
    const account = await this.withToken(token);
    if (account.external_id !== null) throw new HttpError(403, "You sign in through the game's own accounts.");
    if (password.length < MIN_PASSWORD_LENGTH || password.length > MAX_PASSWORD_LENGTH)
      throw new HttpError(400, `A password has ${MIN_PASSWORD_LENGTH} to ${MAX_PASSWORD_LENGTH} characters.`);
    await this.guard.signIns.take(this.guard.addressOf(request));
    const verify = () => verifyPassword(current, account.password);
    if (account.password !== null && !(await this.attempt(account.name, request, verify)))
      throw new HttpError(401, "That is not your current password.");
    await this.accounts.setPassword(account, password, token, visit);
  }

  private async accountFor(
    { name, exactName, password, token, credential }: JoinRequest,
    request: IncomingMessage,
  ): Promise<Account & Partial<StoredSession>> {
    const tidyName = name?.normalize().trim();
    if ([password, token, credential].filter((proof) => proof !== undefined).length > 1)
      throw new HttpError(400, 'Send only one of "token", "password" and "credential".');
    if (token !== undefined) return this.withToken(token);
    if (credential !== undefined) return this.withCredential(credential, request);
    if (password !== undefined) return this.withPassword(tidyName ?? "", password, request);
    if (!this.settings.guests) throw new HttpError(403, "This game has no guests. Sign in.");
    const problem = tidyName === undefined ? undefined : nameProblem(tidyName);
    if (problem) throw new HttpError(400, problem);
    const address = this.guard.addressOf(request);
    await this.guard.guests.take(address);
    return this.newGuest(tidyName, exactName).catch(async (error) => {
      await this.guard.guests.refund(address);
      throw error;
    });
  }

  private async newGuest(name: string | undefined, isExact = false): Promise<Account> {
    if (!name || !isExact) return this.accounts.create(name ?? "guest", this.startZone());
    const account = await this.accounts.createExactly(name, this.startZone());
    if (!account) throw new HttpError(409, "That name is taken. Sign in if it is yours, or choose another.");
    return account;
  }

  private async withCredential(credential: string, request: IncomingMessage): Promise<Account> {
    const { identify } = this;
    if (!identify) throw new HttpError(400, "This game has no check of identity of its own.");
    const identity = await this.attempt(undefined, request, async () => {
      try {
        return identitySchema.nullish().parse(await identify(credential, request));
      } catch (error) {
        throw new Unavailable("server", error);
      }
    });
    if (!identity) throw new HttpError(401, "That credential was not accepted.");
    const { id: externalId, name = "", role } = identity;
    const wanted = nameProblem(name) ? "player" : name;
    const account = await this.accounts.create(wanted, this.startZone(), { role, externalId });
    if (role && role !== account.role) await this.accounts.setRole(account, role);
    return { ...account, role: role ?? account.role };
  }

  /** Counts an attempt before checking it, so that parallel attempts cannot pass the limit. A success is refunded. */
  private async attempt<T>(name: string | undefined, request: IncomingMessage, check: () => Promise<T>): Promise<T> {
    const { signIns, guesses } = this.guard;
    const [address, target] = [this.guard.addressOf(request), name && nameKey(name).slice(0, 50)];
    let isWrong = false;
    await signIns.take(address);
    if (target !== undefined) await guesses.take(target);
    try {
      const result = await check();
      isWrong = !result;
      return result;
    } finally {
      if (!isWrong) await Promise.all([signIns.refund(address), target === undefined || guesses.refund(target)]);
    }
  }
}
