import { Socket } from "node:net";
import { type Dialect, PostgresDialect } from "kysely";
import pg from "pg";

const CONNECT_MS = 3000;
/** A process that freezes in a transaction keeps its zone's row locked for no longer than this. */
const FROZEN_MS = 3000;
/** How long one statement may take, with any wait for a lock. */
const STATEMENT_MS = { usual: 5000, long: 600_000 };
/** A server that is silent for this much longer than the statement timeout is treated as dead. */
const SILENCE_MS = 2000;

/** `pg`'s own `query_timeout` would put the connection back in the pool with half a transaction in it. */
function socketWithTimeout(silenceMs: number): Socket {
  const socket = new Socket();
  return socket.setTimeout(silenceMs, () => socket.destroy(new Error("it does not answer")));
}

export function postgresDialect(connectionString: string, longTimeouts: boolean): Dialect {
  const statementMs = longTimeouts ? STATEMENT_MS.long : STATEMENT_MS.usual;
  const pool = new pg.Pool({
    connectionString,
    connectionTimeoutMillis: CONNECT_MS,
    statement_timeout: statementMs,
    idle_in_transaction_session_timeout: longTimeouts ? 0 : FROZEN_MS,
    // Idle connections are closed before the socket's timeout would report them as dead.
    idleTimeoutMillis: STATEMENT_MS.usual,
    stream: () => socketWithTimeout(statementMs + SILENCE_MS),
  });
  // A broken connection is reported by its next query. Without a listener, the event would crash the process.
  const ignore = () => {};
  pool.on("error", ignore).on("connect", (client) => client.on("error", ignore));
  return new PostgresDialect({ pool });
}
