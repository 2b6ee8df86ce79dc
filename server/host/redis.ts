import { once } from "node:events";
import { RedisPresence } from "@colyseus/redis-presence";
import { Redis } from "ioredis";
import { UserError } from "../formats/user-error.js";
import { describeLocation } from "../store/database.js";
import { complainer, describeError } from "./complaints.js";

const RETRY_MS = 250;
/** What a Redis answers while it is a replica, or is out of disk, memory or replicas. */
const CANNOT_WRITE = /^(READONLY|MASTERDOWN|MISCONF|OOM|NOREPLICAS)\b/;
const RECONNECT_AND_RESEND = 2;

/** Colyseus's own logs every attempt to connect. */
class Presence extends RedisPresence {
  constructor(redis: Redis, onError: (error: Error) => void) {
    super(redis);
    for (const connection of [this.pub, this.sub]) connection.removeAllListeners("error").on("error", onError);
  }
}

/** Colyseus awaits few of its commands, so one that failed would end the process. They wait for Redis instead. */
export async function connectRedis(url: string): Promise<{ redis: Redis; presence: RedisPresence }> {
  const complain = complainer(`Waiting for Redis at ${describeLocation(url)}`);
  const redis = new Redis(url, {
    maxRetriesPerRequest: null,
    retryStrategy: () => RETRY_MS,
    reconnectOnError(error) {
      if (!CANNOT_WRITE.test(error.message)) return false;
      complain(error);
      return RECONNECT_AND_RESEND;
    },
  });
  await once(redis, "ready").catch((error) => {
    redis.disconnect();
    throw new UserError(`Cannot use Redis at ${describeLocation(url)}: ${describeError(error)}`);
  });
  return { redis, presence: new Presence(redis, complain) };
}
