import { once } from "node:events";
import { logger, matchMaker } from "@colyseus/core";
import { RedisDriver } from "@colyseus/redis-driver";
import { RedisPresence } from "@colyseus/redis-presence";
import { Redis } from "ioredis";
import { UserError } from "../formats/user-error.js";
import { replaceErrorListeners, requestFromIPC, shareMatchmaker, subscribeIPC } from "../rooms/colyseus/matchmaker.js";
import type { SeatTicket } from "../rooms/sessions/client-sessions.js";
import { Signal } from "../sim/core/signal.js";
import { describeError, describeLocation } from "../store/database.js";
import type { Answer, Question } from "./editor/live/zones.js";
import { throttledLogger, Unavailable, withTimeout } from "./errors.js";
import { Lease } from "./lease.js";
import type { ZoneRooms } from "./zone-rooms.js";

const ANSWER_MS = 1500;
const BROADCAST_CHANNEL = "populace:news";

type ClusterMessage =
  | { about: "members" | "clock" | "sessions" }
  | { about: "variables"; keys: string[] }
  | { about: "content"; paths?: string[] };

type SeatReply = { seat: matchMaker.ISeatReservation } | { wait: Unavailable["what"]; cause?: string };

/** While Redis is unreachable, its commands would wait for ever. */
const withRedisTimeout = <T>(work: Promise<T>) => withTimeout(ANSWER_MS, work);

/** This process's link to the others that share its Redis. */
export class Cluster {
  readonly received = new Signal<ClusterMessage>();
  /** The process has a lease again, and may have missed messages. */
  readonly rejoined = new Signal<void>();
  /** Answers `ask` for the zones of this process. */
  answer?: (zone: string, question: Question) => Promise<Answer>;
  private readonly lease: Lease;
  private channel?: string;

  private constructor(
    redis: Redis,
    private readonly presence: RedisPresence,
    address: string,
    private readonly rooms: ZoneRooms,
  ) {
    this.lease = new Lease(redis, address, (member) => this.serveAs(member));
    this.lease.gained.on(() => this.broadcast({ about: "members" }));
    this.received.on(({ about }) => about === "members" && void this.lease.readPeers().catch(() => {}));
    this.lease.lost.on(() => {
      logger.warn("This process has lost its lease in Redis, and is giving up its zones.");
      void rooms.shutAll();
    });
  }

  static async join(url: string, address: string, rooms: ZoneRooms): Promise<Cluster> {
    const { redis, presence } = await connectRedis(url);
    const cluster = new Cluster(redis, presence, address, rooms);
    await shareMatchmaker(cluster.presence, new RedisDriver(redis), address);
    await cluster.presence.subscribe(
      BROADCAST_CHANNEL,
      ({ from, ...message }) => from === matchMaker.processId || cluster.received.emit(message),
    );
    return cluster;
  }

  get peers(): string[] {
    return this.lease.peers;
  }

  /** Reading this also drops a lease that has expired. */
  get isMember(): boolean {
    return this.lease.isHeld;
  }

  start(): Promise<void> {
    return this.lease.start();
  }

  /** Reserves a seat in the zone's room, in whichever process has it. */
  async reserve(zone: string, ticket: SeatTicket): Promise<matchMaker.ISeatReservation> {
    const member = this.isMember && (await withRedisTimeout(this.lease.place(zone)));
    const ask = (holder: string) =>
      this.lease.isHeldBy(holder)
        ? this.seatFor(holder, zone, ticket)
        : requestFromIPC<SeatReply>(this.presence, channelOf(holder), "seat", [zone, ticket], ANSWER_MS).catch(
            () => undefined,
          );
    const reply = member ? await withRedisTimeout(ask(member)) : undefined;
    if (reply && "seat" in reply) return reply.seat;
    throw new Unavailable(reply?.wait ?? "server", reply?.cause && new Error(reply.cause));
  }

  async ask(zone: string, question: Question): Promise<Answer | undefined> {
    const member = this.isMember && (await withRedisTimeout(this.lease.place(zone)));
    if (!member) return undefined;
    if (this.lease.isHeldBy(member)) return this.answer?.(zone, question);
    const asking = requestFromIPC<Answer>(this.presence, channelOf(member), "ask", [zone, question], ANSWER_MS);
    return withRedisTimeout(asking.catch(() => undefined));
  }

  broadcast(message: ClusterMessage): void {
    if (this.isMember) void this.presence.publish(BROADCAST_CHANNEL, { ...message, from: matchMaker.processId });
  }

  /** Keeps this process's zones from the others until `save` has finished. */
  async leave<T>(save: () => Promise<T>): Promise<T> {
    void this.lease.withdraw();
    const result = await save();
    await withRedisTimeout(this.lease.release());
    return result;
  }

  async close(): Promise<void> {
    await withRedisTimeout(Promise.resolve(this.presence.shutdown()));
  }

  private async serveAs(member: string): Promise<void> {
    const isReturn = this.channel !== undefined;
    if (this.channel) await this.presence.unsubscribe(this.channel);
    this.channel = channelOf(member);
    await subscribeIPC(this.presence, this.channel, (method, [zone, body]) => {
      if (method === "seat") return this.seatFor(member, zone, body);
      return this.lease.isHeldBy(member) ? this.answer?.(zone, body) : undefined;
    });
    if (isReturn) this.rejoined.emit();
  }

  private async seatFor(member: string, zone: string, ticket: SeatTicket): Promise<SeatReply> {
    if (!this.lease.isHeldBy(member)) return { wait: "server" };
    try {
      return { seat: await this.rooms.reserve(zone, ticket) };
    } catch (error) {
      const { what, cause } = error instanceof Unavailable ? error : new Unavailable("server", error);
      return { wait: what, cause: cause instanceof Error ? describeError(cause) : undefined };
    }
  }
}

const channelOf = (member: string) => `populace:seats:${member}`;

const RETRY_MS = 250;
/** The errors of a Redis that is a replica, or is out of disk, memory or replicas. */
const CANNOT_WRITE = /^(READONLY|MASTERDOWN|MISCONF|OOM|NOREPLICAS)\b/;
const RECONNECT_AND_RESEND = 2;

/** Commands wait for Redis and never fail, because Colyseus does not await most of them and a failure would crash. */
async function connectRedis(url: string): Promise<{ redis: Redis; presence: RedisPresence }> {
  const logError = throttledLogger(`Waiting for Redis at ${describeLocation(url)}`);
  const redis = new Redis(url, {
    maxRetriesPerRequest: null,
    retryStrategy: () => RETRY_MS,
    reconnectOnError(error) {
      if (!CANNOT_WRITE.test(error.message)) return false;
      logError(error);
      return RECONNECT_AND_RESEND;
    },
  });
  await once(redis, "ready").catch((error) => {
    redis.disconnect();
    throw new UserError(`Cannot use Redis at ${describeLocation(url)}: ${describeError(error)}`);
  });
  const presence = new RedisPresence(redis);
  replaceErrorListeners(presence, logError);
  return { redis, presence };
}
