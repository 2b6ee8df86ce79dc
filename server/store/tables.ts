import { type Compilable, type CompiledQuery, type Kysely, type QueryResult, sql } from "kysely";
import type { Role } from "../protocol/messages.js";

/** Times are milliseconds. `data` is JSON. No column is a boolean, which SQLite's driver cannot bind. */
export interface Tables {
  /** One row. The world's clock read 0 at `began_at`, on the wall clock. */
  world: { id: number; began_at: number };
  accounts: {
    id: string;
    name: string;
    name_key: string;
    role: Role;
    password: string | null;
    /** The id from a game's own `identify`. */
    external_id: string | null;
    /** Identifies the latest sign-in, so that an earlier one cannot take the character back. */
    visit: string;
    created_at: number;
  };
  sessions: { token_hash: string; account_id: string; expires_at: number };
  /** Only the holder of `zone` writes a row. It has no data until the character first enters. */
  characters: { id: string; zone: string; data: string | null };
  /** `commits` counts those of this holder. `time` is on the world's clock. */
  zones: { id: string; holder: string | null; commits: number; items_made: number; time: number };
  /** What lies on a zone's tiles, and the variables of its places. */
  zone_facts: { zone: string; key: string; data: string };
  variables: { key: string; data: string };
}

/** Each table's key columns. A table comes after those that it refers to. */
export const TABLE_KEYS = {
  world: ["id"],
  accounts: ["id"],
  sessions: ["token_hash"],
  characters: ["id"],
  zones: ["id"],
  zone_facts: ["zone", "key"],
  variables: ["key"],
} as const satisfies Record<keyof Tables, readonly string[]>;

export type Database = Kysely<Tables>;

/** Ends a query for one row. SQLite's driver has a quicker way to run those. */
export const ONE_ROW = sql.lit(1);

/**
 * For a frequent query, which takes Kysely longer to build than the database to run. `build` is called once for each
 * database, with stand-ins for the values, so it must only pass them on. `on` is the database or a transaction of it.
 */
export function precompiled<Values extends unknown[], Row>(
  build: (db: Database, ...values: Values) => Compilable<Row>,
) {
  const standIns = Array.from({ length: build.length - 1 }, () => Symbol());
  const queries = new WeakMap<Database, CompiledQuery<Row>>();
  return (db: Database, values: Values, on = db): Promise<QueryResult<Row>> => {
    const query = queries.get(db) ?? queries.set(db, build(db, ...(standIns as Values)).compile()).get(db)!;
    const parameters = query.parameters.map((it) => (typeof it === "symbol" ? values[standIns.indexOf(it)] : it));
    return on.executeQuery<Row>({ ...query, parameters });
  };
}

const ROWS_PER_STATEMENT = 200;

/** Both databases limit the values that one statement may have. */
export function* inChunks<T>(rows: readonly T[]): Generator<T[]> {
  for (let start = 0; start < rows.length; start += ROWS_PER_STATEMENT)
    yield rows.slice(start, start + ROWS_PER_STATEMENT);
}

/** Reads a whole table in the order of its keys, `size` rows at a time. */
export async function* pagesOf<Table extends keyof Tables>(db: Database, table: Table, size: number) {
  const keys: readonly string[] = TABLE_KEYS[table];
  const columns = sql.join(keys.map((key) => sql.ref(key)));
  for (let after = sql`true`; ; ) {
    const { rows } = await sql<Tables[Table]>`
      select * from ${sql.table(table)} where ${after} order by ${columns} limit ${sql.lit(size)}`.execute(db);
    yield rows;
    if (rows.length < size) return;
    after = sql`(${columns}) > (${sql.join(keys.map((key) => rows.at(-1)![key as keyof Tables[Table]]))})`;
  }
}

/** The fact that holds a stopped zone whole. The zone's next commit deletes it, so it is never older than another. */
export const SNAPSHOT_KEY = "snapshot";
