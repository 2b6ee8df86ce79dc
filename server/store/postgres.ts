import { Socket } from "node:net";
import { type Dialect, type Kysely, PostgresAdapter, PostgresDialect, type PostgresPoolClient, sql } from "kysely";
import pg from "pg";

const CONNECT_MS = 3000;
/** A process that freezes in a transaction keeps its zone's row locked for no longer than this. */
const FROZEN_MS = 3000;
/** How long one statement may take, with any wait for a lock. */
const STATEMENT_MS = { usual: 5000, long: 600_000 };
/** A server that is silent for this much longer than the statement timeout is treated as dead. */
const SILENCE_MS = 2000;
/** Advisory locks. The first number spells "popu", to keep clear of other programs. */
const LOCKS = { migration: 1, servers: 2, members: 3, cluster: 4 };
export const lockKey = (name: keyof typeof LOCKS) => `${0x706f7075}, ${LOCKS[name]}`;

const ignore = () => {};

/** `pg`'s own `query_timeout` would put the connection back in the pool with half a transaction in it. */
function socketWithTimeout(silenceMs: number): Socket {
  const socket = new Socket();
  return socket.setTimeout(silenceMs, () => socket.destroy(new Error("it does not answer")));
}

export function createPool(connectionString: string, statementMs = STATEMENT_MS.usual): pg.Pool {
  const pool = new pg.Pool({
    connectionString,
    connectionTimeoutMillis: CONNECT_MS,
    // Idle connections are closed before the socket's timeout would report them as dead.
    idleTimeoutMillis: STATEMENT_MS.usual,
    stream: () => socketWithTimeout(statementMs + SILENCE_MS),
  });
  // A broken connection is reported by its next query. Without a listener, the event would crash the process.
  return pool.on("error", ignore).on("connect", (client) => client.on("error", ignore));
}

/** A pooler such as PgBouncer refuses these at startup, and lends a session for only one transaction. */
export const localTimeouts = (idleMs: number, statementMs = STATEMENT_MS.usual) =>
  `set local statement_timeout = ${statementMs}; set local idle_in_transaction_session_timeout = ${idleMs}`;

/** Sends `timeouts` with each `begin`, and gives a statement outside a transaction one of its own. */
function withTimeouts(client: pg.PoolClient, timeouts: string): PostgresPoolClient {
  async function query(text: string, values: unknown[]) {
    if (client.getTransactionStatus() !== "I") return client.query(text, values);
    if (/^(begin|start transaction)\b/.test(text)) return client.query(`${text}; ${timeouts}`);
    await client.query(`begin; ${timeouts}`);
    const result = await client.query(text, values).catch(async (error) => {
      await client.query("rollback").catch(ignore);
      throw error;
    });
    await client.query("commit");
    return result;
  }
  // Cursors are not used.
  return { query: query as unknown as PostgresPoolClient["query"], release: client.release };
}

/** Kysely's own lock belongs to a session, which a pooler may lend to another client before it is released. */
class TransactionLockAdapter extends PostgresAdapter {
  /** The migration joins this transaction, and ends it. */
  override async acquireMigrationLock(db: Kysely<unknown>): Promise<void> {
    await sql`begin`.execute(db);
    await sql`select pg_advisory_xact_lock(${sql.raw(lockKey("migration"))})`.execute(db);
  }

  /** For when the lock was not given. */
  override async releaseMigrationLock(db: Kysely<unknown>): Promise<void> {
    await sql`rollback`.execute(db);
  }
}

export function postgresDialect(connectionString: string, longTimeouts: boolean): Dialect {
  const statementMs = longTimeouts ? STATEMENT_MS.long : STATEMENT_MS.usual;
  const timeouts = localTimeouts(longTimeouts ? 0 : FROZEN_MS, statementMs);
  const pool = createPool(connectionString, statementMs);
  const connect = async () => withTimeouts(await pool.connect(), timeouts);
  const dialect = new PostgresDialect({ pool: { connect, end: () => pool.end() } });
  return Object.assign(dialect, { createAdapter: () => new TransactionLockAdapter() });
}
