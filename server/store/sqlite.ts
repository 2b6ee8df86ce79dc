import { Mutex } from "async-mutex";
import {
  type CompiledQuery,
  type DatabaseConnection,
  type Dialect,
  type Driver,
  type QueryResult,
  SqliteAdapter,
  SqliteIntrospector,
  SqliteQueryCompiler,
  type TransactionSettings,
} from "kysely";
import Libsql from "libsql/promise";
import { SqliteFiles } from "./sqlite-files.js";

const BUSY_MS = 5000;
/** Lists of each length make statements of their own, so only the latest used are kept. */
const KEPT_STATEMENTS = 100;

type Statement = Awaited<ReturnType<Libsql["prepare"]>>;

/**
 * Kysely's own SQLite driver is synchronous, so zones would wait for the disk. Only `begin` and `commit` wait for a
 * lock or the disk, and this driver runs them on libsql's threads. So always write inside a transaction.
 */
class OffThreadDriver implements Driver, DatabaseConnection {
  private db!: Libsql;
  /** Only for a file that is written. */
  private files?: SqliteFiles;
  private isWriting = false;
  private readonly mutex = new Mutex();
  /** By their SQL, in the order of their last use. */
  private readonly statements = new Map<string, Statement>();

  constructor(
    private readonly file: string,
    private readonly isReadOnly: boolean,
  ) {}

  async init(): Promise<void> {
    this.db = new Libsql(this.file, {});
    await this.db.exec(`pragma busy_timeout = ${BUSY_MS}; pragma synchronous = full; pragma foreign_keys = on`);
    if (this.isReadOnly) await this.db.exec("pragma query_only = on");
    else if (this.file !== ":memory:") this.files = new SqliteFiles(this.db, this.file);
  }

  /** There is one connection, and callers take turns. */
  async acquireConnection(): Promise<DatabaseConnection> {
    await this.mutex.acquire();
    return this;
  }

  async releaseConnection(): Promise<void> {
    this.mutex.release();
  }

  async beginTransaction(_: DatabaseConnection, { accessMode }: TransactionSettings): Promise<void> {
    this.isWriting = accessMode !== "read only";
    await this.files?.check();
    await this.db.exec(this.isWriting ? "begin immediate" : "begin");
  }

  commitTransaction(): Promise<void> {
    return this.isWriting && this.files ? this.files.commit() : this.db.exec("commit");
  }

  /** After some errors, such as a full disk, SQLite has rolled back already. */
  async rollbackTransaction(): Promise<void> {
    if ((this.db as Libsql & { inTransaction: boolean }).inTransaction) await this.db.exec("rollback");
  }

  async executeQuery<Row>({ sql, parameters }: CompiledQuery): Promise<QueryResult<Row>> {
    const statement = await this.prepare(sql);
    if (!statement.reader) return { rows: [], numAffectedRows: BigInt(statement.run([...parameters]).changes) };
    if (!/^select .* limit 1$/s.test(sql)) return { rows: await statement.all([...parameters]) };
    // `all` goes by way of another thread, which costs more than finding a row does.
    const found = statement.get([...parameters]);
    const { _metadata, ...row } = found ?? {};
    return { rows: found ? [row] : [] };
  }

  streamQuery(): never {
    throw new Error("SQLite's rows are not streamed.");
  }

  async destroy(): Promise<void> {
    await this.acquireConnection();
    // Moves commits out of the write-ahead log, so that a copy of the main file is complete.
    await this.files
      ?.check()
      .then(() => this.db.exec("pragma busy_timeout = 0; pragma wal_checkpoint(truncate)"))
      .catch(() => {});
    this.statements.clear();
    this.db.close();
    this.mutex.release();
  }

  private async prepare(sql: string): Promise<Statement> {
    const { statements } = this;
    const statement = statements.get(sql) ?? (await this.db.prepare(sql));
    statements.delete(sql);
    statements.set(sql, statement);
    if (statements.size > KEPT_STATEMENTS) statements.delete(statements.keys().next().value!);
    return statement;
  }
}

class TransactionalAdapter extends SqliteAdapter {
  override get supportsTransactionalDdl(): boolean {
    return true;
  }
}

export const sqliteDialect = (file: string, { isReadOnly = false } = {}): Dialect => ({
  createDriver: () => new OffThreadDriver(file, isReadOnly),
  createAdapter: () => new TransactionalAdapter(),
  createQueryCompiler: () => new SqliteQueryCompiler(),
  createIntrospector: (db) => new SqliteIntrospector(db),
});
