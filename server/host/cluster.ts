import { logger, matchMaker, requestFromIPC, subscribeIPC } from "@colyseus/core";
import { RedisDriver } from "@colyseus/redis-driver";
import type { RedisPresence } from "@colyseus/redis-presence";
import type { Redis } from "ioredis";
import type { SeatTicket } from "../rooms/sessions/client-sessions.js";
import { Signal } from "../sim/core/signal.js";
import { describeError } from "./complaints.js";
import { Lease } from "./lease.js";
import { within } from "./patience.js";
import { connectRedis } from "./redis.js";
import { Unavailable } from "./refusal.js";
import type { ZoneRooms } from "./zone-rooms.js";

const ANSWER_MS = 1500;
const NEWS = "populace:news";

/** What one process tells the others. */
export type News =
  | { about: "members" | "clock" | "sessions" }
  | { about: "variables"; keys: string[] }
  | { about: "content"; paths?: string[] };

type SeatReply = { seat: matchMaker.ISeatReservation } | { wait: Unavailable["what"]; cause?: string };

/** Gives up on a Redis that is away, whose commands would wait for it for ever. */
const promptly = <T>(work: Promise<T>) => within(ANSWER_MS, work);

/** This process's part among those that share a Redis. */
export class Cluster {
  readonly heard = new Signal<News>();
  /** It has a lease again, and may have missed news. */
  readonly rejoined = new Signal<void>();
  /** Answers `ask` for the zones of this process. */
  answer?: (zone: string, question: never) => Promise<unknown>;
  private readonly lease: Lease;
  private channel?: string;

  private constructor(
    redis: Redis,
    private readonly presence: RedisPresence,
    address: string,
    private readonly rooms: ZoneRooms,
  ) {
    this.lease = new Lease(redis, address, (member) => this.serveAs(member));
    this.lease.gained.on(() => this.tell({ about: "members" }));
    this.heard.on(({ about }) => about === "members" && void this.lease.readPeers().catch(() => {}));
    this.lease.lost.on(() => {
      logger.warn("This process has lost its lease in Redis, and is giving up its zones.");
      void rooms.shutAll();
    });
  }

  static async join(url: string, address: string, rooms: ZoneRooms): Promise<Cluster> {
    const { redis, presence } = await connectRedis(url);
    const cluster = new Cluster(redis, presence, address, rooms);
    await matchMaker.setup(cluster.presence, new RedisDriver(redis), address);
    await cluster.presence.subscribe(
      NEWS,
      ({ from, ...news }) => from === matchMaker.processId || cluster.heard.emit(news),
    );
    return cluster;
  }

  get peers(): string[] {
    return this.lease.peers;
  }

  /** Asking is what ends a lease that has run out. */
  get isMember(): boolean {
    return this.lease.isHeld;
  }

  start(): Promise<void> {
    return this.lease.start();
  }

  /** A seat in the zone's room, in whichever process has it. */
  async reserve(zone: string, ticket: SeatTicket): Promise<matchMaker.ISeatReservation> {
    const member = this.isMember && (await promptly(this.lease.place(zone)));
    const ask = (holder: string) =>
      this.lease.isHeldBy(holder)
        ? this.seatFor(holder, zone, ticket)
        : requestFromIPC<SeatReply>(this.presence, channelOf(holder), "seat", [zone, ticket], ANSWER_MS).catch(
            () => undefined,
          );
    const reply = member ? await promptly(ask(member)) : undefined;
    if (reply && "seat" in reply) return reply.seat;
    throw new Unavailable(reply?.wait ?? "server", reply?.cause && new Error(reply.cause));
  }

  /** Puts a question to whichever process has the zone. Gives nothing if that does not answer in time. */
  async ask<Answer>(zone: string, question: unknown): Promise<Answer | undefined> {
    const member = this.isMember && (await promptly(this.lease.place(zone)));
    if (!member) return undefined;
    if (this.lease.isHeldBy(member)) return this.answer?.(zone, question as never) as Promise<Answer>;
    const asking = requestFromIPC<Answer>(this.presence, channelOf(member), "ask", [zone, question], ANSWER_MS);
    return promptly(asking.catch(() => undefined));
  }

  tell(news: News): void {
    if (this.isMember) void this.presence.publish(NEWS, { ...news, from: matchMaker.processId });
  }

  /** Others take no zone from here until `save` has finished. */
  async leave<T>(save: () => Promise<T>): Promise<T> {
    void this.lease.withdraw();
    const result = await save();
    await promptly(this.lease.release());
    return result;
  }

  async close(): Promise<void> {
    await promptly(Promise.resolve(this.presence.shutdown()));
  }

  private async serveAs(member: string): Promise<void> {
    const isReturn = this.channel !== undefined;
    if (this.channel) await this.presence.unsubscribe(this.channel);
    this.channel = channelOf(member);
    await subscribeIPC(this.presence, this.channel, (method, [zone, body]) => {
      if (method === "seat") return this.seatFor(member, zone, body);
      return this.lease.isHeldBy(member) ? this.answer?.(zone, body as never) : undefined;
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
