import { randomInt } from "node:crypto";
import { realpathSync, statSync, truncateSync } from "node:fs";
import { pathToFileURL } from "node:url";
import Libsql from "libsql/promise";

const statOf = (file: string) => statSync(file, { bigint: true, throwIfNoEntry: false });

async function versionOf(db: Libsql): Promise<number> {
  const [row] = await (await db.prepare("pragma user_version")).all([]);
  return (row as { user_version: number }).user_version;
}

/** What the main file says, without its log. Opening it with `fs` would drop this process's locks on it. */
async function versionOnDisk(file: string): Promise<number> {
  const db = new Libsql(`${pathToFileURL(file).href}?immutable=1`, {});
  try {
    // Without this, a file in the middle of a checkpoint counts as damaged.
    await db.exec("pragma writable_schema = on");
    return await versionOf(db);
  } finally {
    db.close();
  }
}

/**
 * SQLite goes on committing to files that have been removed or replaced, and nobody will open those again. This notices.
 * A file that was copied over keeps its inode, so each checkpoint is also given a higher `user_version`.
 */
export class SqliteFiles {
  private readonly inodes = new Map<string, bigint>();
  private readonly paths: [main: string, log: string, index: string];
  private changedAt?: bigint;
  private version = 0;
  private needsVersion = true;
  private isOverwritten = false;

  constructor(
    private readonly db: Libsql,
    private readonly file: string,
  ) {
    // SQLite keeps its other files beside the target of a link.
    const target = realpathSync(file);
    this.paths = [file, `${target}-wal`, `${target}-shm`];
  }

  /** Rejects unless the open files are those that the next start would open. Call it outside a transaction. */
  async check(): Promise<void> {
    const moved = this.paths.find((path) => this.hasMoved(path));
    if (!moved && !this.isOverwritten) await this.compareVersions();
    if (!moved && !this.isOverwritten) return;
    // This saves the commits of a log that has gone, and keeps a log that has stayed out of a new main file.
    if (!this.isOverwritten) await this.db.exec("pragma wal_checkpoint(truncate)");
    throw new Error(`${moved ?? this.file} was removed or replaced while in use. Restart the server.`);
  }

  /** Commits the open transaction, and rejects if that went to files that have gone. */
  async commit(): Promise<void> {
    const old = this.needsVersion ? await versionOf(this.db) : undefined;
    // Each file starts at random, so that another save's numbers are far from its own.
    if (old !== undefined) await this.db.exec(`pragma user_version = ${(old || randomInt(2 ** 30)) + 1}`);
    await this.db.exec("commit");
    this.needsVersion = false;
    if (old === 0) await this.db.exec("pragma wal_checkpoint(passive)");
    await this.check();
  }

  private hasMoved(path: string): boolean {
    const inode = statOf(path)?.ino;
    if (inode !== undefined && !this.inodes.has(path)) this.inodes.set(path, inode);
    return inode !== this.inodes.get(path);
  }

  private async compareVersions(): Promise<void> {
    const changedAt = statOf(this.file)?.mtimeNs;
    if (changedAt === this.changedAt) return;
    const onDisk = await versionOnDisk(this.file);
    const current = await versionOf(this.db);
    // Another SQLite program may lower the number, and that shows in `current` too.
    this.isOverwritten = current >= this.version && (onDisk < this.version || onDisk > current);
    // The log belongs to the file that is lost, and would damage the one that is there now.
    if (this.isOverwritten) truncateSync(this.paths[1]);
    [this.changedAt, this.version, this.needsVersion] = [changedAt, Math.min(onDisk, current), true];
  }
}
