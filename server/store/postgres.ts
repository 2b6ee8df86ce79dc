import { type Dialect, PostgresDialect } from "kysely";
import pg from "pg";

const CONNECT_MS = 3000;
/** A process that freezes in a transaction keeps its zone's row locked for no longer than this. */
const FROZEN_MS = 3000;
/** By the system's default, a query to a machine that has vanished would wait for two hours. */
const PROBE_MS = 5000;

export function postgresDialect(connectionString: string, isPatient: boolean): Dialect {
  // There is no `query_timeout`: it would put a connection back in the pool with half a transaction in it.
  const pool = new pg.Pool({
    connectionString,
    connectionTimeoutMillis: CONNECT_MS,
    idle_in_transaction_session_timeout: isPatient ? 0 : FROZEN_MS,
    keepAlive: true,
    keepAliveInitialDelayMillis: PROBE_MS,
  });
  // A broken connection fails its next query, and that is reported. Unheard, the event would end the process.
  const ignore = () => {};
  pool.on("error", ignore).on("connect", (client) => client.on("error", ignore));
  return new PostgresDialect({ pool });
}
