import { spawnSync } from "node:child_process";
import { setTimeout as delay } from "node:timers/promises";
import { Redis } from "ioredis";
import pg from "pg";

/** The ids of Redis's process and of PostgreSQL's first, which change at each restart. */
export async function servicePids(redisUrl, database) {
  const [redis, postgres] = [new Redis(redisUrl), new pg.Client(database)];
  await postgres.connect();
  const info = await redis.info("server").finally(() => redis.disconnect());
  const { rows } = await postgres.query("select pg_read_file('postmaster.pid') as text").finally(() => postgres.end());
  return { redis: Number(/process_id:(\d+)/.exec(info)[1]), postgres: Number.parseInt(rows[0].text, 10) };
}

/** Suspends a process and its children. Each of PostgreSQL's has a process group of its own. */
export async function freeze(pid, milliseconds) {
  const signal = (pids, name) => {
    for (const each of pids) {
      try {
        process.kill(each, name);
      } catch (error) {
        if (error.code !== "ESRCH") throw error;
      }
    }
  };
  signal([pid], "SIGSTOP");
  const { stdout, error } = spawnSync("pgrep", ["-P", `${pid}`], { encoding: "utf8" });
  const children = stdout?.match(/\d+/g)?.map(Number) ?? [];
  // A suspended PostgreSQL would not hear the signal that ends it.
  const thaw = () => signal([...children, pid], "SIGCONT");
  process.once("exit", thaw);
  try {
    if (error) throw error;
    signal(children, "SIGSTOP");
    await delay(milliseconds);
  } finally {
    process.off("exit", thaw);
    thaw();
  }
}
