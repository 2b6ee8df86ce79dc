import { type ColumnDefinitionBuilder, type Kysely, type Migration, Migrator, sql } from "kysely";
import { UserError } from "../formats/user-error.js";
import { type Database, inChunks } from "./tables.js";

const TIME = "double precision";
const required = (column: ColumnDefinitionBuilder) => column.notNull();
const key = (column: ColumnDefinitionBuilder) => column.primaryKey();

async function format1({ schema }: Kysely<unknown>): Promise<void> {
  const statements = [
    schema.createTable("world").addColumn("id", "integer", key).addColumn("began_at", TIME, required),
    schema
      .createTable("accounts")
      .addColumn("id", "text", key)
      .addColumn("name", "text", required)
      .addColumn("name_key", "text", (column) => column.notNull().unique())
      .addColumn("role", "text", required)
      .addColumn("password", "text")
      .addColumn("external_id", "text", (column) => column.unique())
      .addColumn("visit", "text", required)
      .addColumn("created_at", TIME, required),
    schema
      .createTable("sessions")
      .addColumn("token_hash", "text", key)
      .addColumn("account_id", "text", (column) => column.notNull().references("accounts.id"))
      .addColumn("expires_at", TIME, required),
    schema.createIndex("sessions_by_account").on("sessions").column("account_id"),
    schema
      .createTable("characters")
      .addColumn("id", "text", (column) => column.primaryKey().references("accounts.id"))
      .addColumn("zone", "text", required)
      .addColumn("data", "text"),
    schema
      .createTable("zones")
      .addColumn("id", "text", key)
      .addColumn("holder", "text")
      .addColumn("commits", TIME, required)
      .addColumn("items_made", TIME, required)
      .addColumn("time", TIME, required),
    schema
      .createTable("zone_facts")
      .addColumn("zone", "text", required)
      .addColumn("key", "text", required)
      .addColumn("data", "text", required)
      .addPrimaryKeyConstraint("zone_facts_key", ["zone", "key"]),
    schema.createTable("variables").addColumn("key", "text", key).addColumn("data", "text", required),
  ];
  for (const statement of statements) await statement.execute();
}

/**
 * Zones' facts and people's records gain keys that format 1 cannot read, though its own are read as they are. Reputation
 * that was due to deleted characters goes.
 */
async function format2(db: Database): Promise<void> {
  const dues = await db.selectFrom("variables").select("key").where("key", "like", "dues:%").execute();
  for (const rows of inChunks(dues)) {
    const debtors = rows.map(({ key }) => key.split(":")[1]!);
    const found = await db.selectFrom("characters").select("id").where("id", "in", debtors).execute();
    const orphans = rows.filter((_, at) => !found.some(({ id }) => id === debtors[at])).map(({ key }) => key);
    if (orphans.length > 0) await db.deleteFrom("variables").where("key", "in", orphans).execute();
  }
}

/** Each is named by the format that it leads to. Never change one that has been released. */
const MIGRATIONS: Record<string, Migration> = { "0001": { up: format1 }, "0002": { up: format2 } };

const HISTORY = "populace_migrations";
export const FORMAT = Object.keys(MIGRATIONS).length;

/** 0 for a database with no save in it. It writes nothing, and throws if the save is newer than this version. */
export async function readFormat(db: Database): Promise<number> {
  const tables = await db.introspection.getTables();
  if (!tables.some(({ name }) => name === HISTORY)) return 0;
  const { rows } = await sql<{ name: string }>`select name from ${sql.table(HISTORY)}`.execute(db);
  const format = Math.max(0, ...rows.map(({ name }) => Number.parseInt(name, 10)));
  if (format <= FORMAT) return format;
  throw new UserError(
    `This save has format ${format}, and this version of Populace knows formats up to ${FORMAT}. Upgrade Populace. The save was not changed.`,
  );
}

/** All the steps happen in one transaction, or none does. */
export async function migrate(db: Database): Promise<void> {
  const provider = { getMigrations: async () => MIGRATIONS };
  const names = { migrationTableName: HISTORY, migrationLockTableName: `${HISTORY}_lock` };
  const { error } = await new Migrator({ db, provider, ...names }).migrateToLatest();
  if (error) throw error;
}
