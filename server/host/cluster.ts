import { once } from "node:events";
import { setTimeout as delay } from "node:timers/promises";
import { logger, matchMaker } from "@colyseus/core";
import { RedisDriver } from "@colyseus/redis-driver";
import { RedisPresence } from "@colyseus/redis-presence";
import { Redis } from "ioredis";
import { UserError } from "../formats/user-error.js";
import { replaceErrorListeners, requestFromIPC, shareMatchmaker, subscribeIPC } from "../rooms/colyseus/matchmaker.js";
import type { SeatTicket } from "../rooms/sessions/seat-ticket.js";
import type { ZoneRoom } from "../rooms/zone-room.js";
import { Signal } from "../sim/core/signal.js";
import { describeError, describeLocation } from "../store/database.js";
import { Balancer, loadOf } from "./balancer.js";
import type { Answer, Question } from "./editor/live/zones.js";
import { throttledLogger, Unavailable, withTimeout } from "./errors.js";
import { channelOf, Lease } from "./lease.js";
import type { ZoneRooms } from "./zone-rooms.js";

const ANSWER_MS = 1500;
/** A client may know of no other process until the one that is stopping tells it, so that answers for this long. */
const LINGER_MS = 1000;
/** A process that is full, or has no database, may have the least load. It claims more for a while, to be passed over. */
const REFUSAL = { ms: 10_000, load: 1e6 };
const BROADCAST_CHANNEL = "populace:news";

type ClusterMessage =
  | { about: "members" | "clock" | "sessions" }
  | { about: "variables"; keys?: string[] }
  | { about: "content"; paths?: string[] };

type SeatReply = { seat: matchMaker.ISeatReservation } | { wait: Unavailable["what"]; cause?: string };

/** What one member can ask of another, about a zone. */
interface Calls {
  seat(zone: string, ticket: SeatTicket): Promise<SeatReply>;
  ask(zone: string, question: Question): Promise<Answer | undefined>;
  /** Resolves to whether the zone may be moved here. */
  offer(zone: string, players: number): Promise<boolean>;
}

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
  private readonly channels: string[] = [];
  private newZones = 0;
  private refusedAt = Number.NEGATIVE_INFINITY;
  private readonly balancer = new Balancer();
  private readonly calls: Calls = {
    seat: (zone, ticket) => this.seatFor(zone, ticket),
    ask: async (zone, question) => this.answer?.(zone, question),
    offer: async (zone, players) => {
      const canTake = await this.rooms.canTake(zone, players);
      if (canTake) this.balancer.noteArrival(zone, performance.now());
      else this.refusedAt = performance.now();
      return canTake;
    },
  };

  private constructor(
    private readonly url: string,
    redis: Redis,
    private readonly presence: RedisPresence,
    address: string,
    private readonly rooms: ZoneRooms,
  ) {
    this.lease = new Lease(redis, {
      address,
      onJoin: (member) => this.serveAs(member),
      load: () => this.reportLoad(),
      zones: () => rooms.zones,
    });
    rooms.placement = {
      claim: (zone) => this.claim(zone),
      release: (zone, successor) => this.lease.releaseZone(zone, successor),
    };
    this.lease.gained.on(() => {
      this.broadcast({ about: "members" });
      // Until now, a former channel showed the others that this process might still be saving.
      const former = this.channels.splice(0, this.channels.length - 1);
      for (const channel of former) void presence.unsubscribe(channel);
      if (former.length === 0) return;
      // The others were not told of what its last commits changed.
      this.broadcast({ about: "variables" });
      this.rejoined.emit();
    });
    const logError = throttledLogger("A zone could not be moved");
    this.lease.renewed.on(() => void this.balance().catch(logError));
    this.received.on(({ about }) => about === "members" && void this.lease.readMembers().catch(() => {}));
    this.lease.lost.on(() => {
      logger.warn("This process has lost its lease in Redis, and is giving up its zones.");
      void rooms.shutAll();
    });
  }

  static async join(url: string, address: string, rooms: ZoneRooms): Promise<Cluster> {
    const { redis, presence } = await connectRedis(url);
    const cluster = new Cluster(url, redis, presence, address, rooms);
    await shareMatchmaker(cluster.presence, new RedisDriver(redis), address);
    await cluster.presence.subscribe(
      BROADCAST_CHANNEL,
      ({ from, ...message }) => from === matchMaker.processId || cluster.received.emit(message),
    );
    return cluster;
  }

  /** The public address of each process that takes zones. */
  get peers(): string[] {
    return [...new Set(this.lease.members.map(({ address }) => address))];
  }

  /** Reading this also drops a lease that has expired. */
  get isMember(): boolean {
    return this.lease.isHeld;
  }

  start(): Promise<void> {
    return this.lease.start().catch((error) => Promise.reject(cannotUse(this.url, error)));
  }

  /** Reserves a seat in the zone's room, in whichever process has it. */
  async reserve(zone: string, ticket: SeatTicket): Promise<matchMaker.ISeatReservation> {
    const member = await this.memberFor(zone);
    let reply = await this.call(member, "seat", zone, ticket);
    if (member && (!reply || ("wait" in reply && reply.wait === "server"))) {
      // A member that is handing the zone over answers once it has done so.
      const next = await this.memberFor(zone);
      if (next !== member) reply = await this.call(next, "seat", zone, ticket);
    }
    if (reply && "seat" in reply) return reply.seat;
    throw new Unavailable(reply?.wait ?? "server", reply?.cause && new Error(reply.cause));
  }

  async ask(zone: string, question: Question): Promise<Answer | undefined> {
    return this.call(await this.memberFor(zone), "ask", zone, question);
  }

  broadcast(message: ClusterMessage): void {
    if (this.isMember) void this.presence.publish(BROADCAST_CHANNEL, { ...message, from: matchMaker.processId });
  }

  /** Keeps each of this process's zones from the others until it is saved, or `save` has given up. */
  async leave<T>(save: () => Promise<T>): Promise<T> {
    const hadPlayers = this.rooms.all.some(({ clients }) => clients.length > 0);
    void this.lease.withdraw().catch(() => {});
    const result = await save();
    this.broadcast({ about: "members" });
    const released = this.lease.release().then(() => this.lease.readMembers());
    // A lease that cannot be released runs out.
    await withRedisTimeout(released.catch(() => {}));
    if (hadPlayers && this.peers.length > 0) await delay(LINGER_MS);
    return result;
  }

  async close(): Promise<void> {
    await withRedisTimeout(Promise.resolve(this.presence.shutdown()));
  }

  /** Called once for each heartbeat. A zone that is new here may have yet to wake, and counts for one until the next. */
  private reportLoad(): number {
    const load = this.load + this.newZones;
    this.newZones = 0;
    return load + (performance.now() < this.refusedAt + REFUSAL.ms ? REFUSAL.load : 0);
  }

  private get load(): number {
    return this.rooms.all.reduce((sum, room) => sum + loadOf(room), 0);
  }

  private async memberFor(zone: string): Promise<string | undefined> {
    return (this.isMember && (await withRedisTimeout(this.lease.place(zone)))) || undefined;
  }

  private async claim(zone: string): Promise<void> {
    this.newZones++;
    const member = await withRedisTimeout(this.lease.claim(zone));
    if (!member || !this.lease.isHeldBy(member)) throw new Unavailable("server");
  }

  /** Gives nothing if the member does not answer in time. */
  private async call<Name extends keyof Calls>(
    member: string | undefined,
    name: Name,
    ...args: Parameters<Calls[Name]>
  ): Promise<Awaited<ReturnType<Calls[Name]>> | undefined> {
    if (!member) return undefined;
    const reply = this.lease.isHeldBy(member)
      ? this.respond(member, name, args)
      : requestFromIPC(this.presence, channelOf(member), name, args, ANSWER_MS).catch(() => undefined);
    return ((await withRedisTimeout(reply)) ?? undefined) as Awaited<ReturnType<Calls[Name]>> | undefined;
  }

  private async respond(member: string, name: keyof Calls, args: unknown[]): Promise<unknown> {
    return this.lease.isHeldBy(member) ? Reflect.apply(this.calls[name], undefined, args) : undefined;
  }

  private serveAs(member: string): Promise<void> {
    this.channels.push(channelOf(member));
    return subscribeIPC(this.presence, channelOf(member), (name, args) =>
      this.respond(member, name as keyof Calls, args),
    );
  }

  /** Gives a zone to the member with the least load, if that evens the two. */
  private async balance(): Promise<void> {
    const other = this.lease.members.find(({ id }) => !this.lease.isHeldBy(id));
    if (!other) return;
    // A builder who watches a zone would lose its record of events, and any NPC that they possess.
    const mayMove = ({ isAwake, isWatched, holdsCode }: ZoneRoom["zone"]) => isAwake && !isWatched && !holdsCode;
    const rooms = this.rooms.all.filter(({ zone, closedWith }) => !closedWith && mayMove(zone));
    const zones = rooms.map((room) => ({ zone: room.zone.id, load: loadOf(room) }));
    const move = this.balancer.review(zones, this.load, other.load, performance.now());
    if (!move) return;
    await this.lease.moveAlone(async () => {
      const room = rooms[zones.indexOf(move)]!;
      if (!(await this.call(other.id, "offer", move.zone, room.clients.length)) || room.closedWith) return;
      logger.info(`The zone ${move.zone} is moving to ${other.address}, which has less to do.`);
      await this.rooms.unload(room, other.id);
    });
  }

  private async seatFor(zone: string, ticket: SeatTicket): Promise<SeatReply> {
    try {
      return { seat: await this.rooms.reserve(zone, ticket) };
    } catch (error) {
      const { what, cause } = error instanceof Unavailable ? error : new Unavailable("server", error);
      if (what === "database" || what === "space") this.refusedAt = performance.now();
      return { wait: what, cause: cause instanceof Error ? describeError(cause) : undefined };
    }
  }
}

const cannotUse = (url: string, error: Error) =>
  new UserError(`Cannot use Redis at ${describeLocation(url)}: ${describeError(error)}`);

const RETRY_MS = 250;
/** The errors of a Redis that is a replica, or is out of disk, memory or replicas. A script's error may quote them. */
const CANNOT_WRITE = /\b(READONLY|MASTERDOWN|MISCONF|OOM|NOREPLICAS)\b/;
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
  try {
    await once(redis, "ready");
    // The scripts that place zones use keys which such a Redis would spread over its nodes.
    if ((await redis.info("cluster")).includes("cluster_enabled:1"))
      throw new Error('it is in cluster mode. Use a Redis with "cluster-enabled no". One is enough for a game.');
  } catch (error) {
    redis.disconnect();
    throw cannotUse(url, error as Error);
  }
  const presence = new RedisPresence(redis);
  replaceErrorListeners(presence, logError);
  return { redis, presence };
}
