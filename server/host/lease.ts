import { randomUUID } from "node:crypto";
import type { Redis } from "ioredis";
import { Signal } from "../sim/core/signal.js";
import { throttledLogger } from "./errors.js";

const RENEW_MS = 1000;
/** A process that has not renewed its lease for this long gives up its zones. */
const HOLD_MS = 3500;
/** It then has this long to save them. A commit that takes longer means that the database is down. */
const SAVE_MS = 3000;
/** The wait for a process that has lost its connection to Redis. It is dead, or began to save when that happened. */
const MARGIN_MS = 500;
/** How long a move may keep others waiting, and how long after it the loads need to show it. */
const MOVE_MS = { atMost: 10_000, settling: 3000 };

/** A sorted set of the members that take zones, by their load. */
const MEMBERS = "populace:members";
/** The member of each zone that is in memory. */
const ZONES = "populace:zones";
/** While this exists, no zone is given to a member. */
const PAUSE = "populace:pause";
/** While this exists, no zone is moved. */
const MOVING = "populace:moving";
const leaseKey = (member: string) => `populace:lease:${member}`;
/** A member listens here for as long as it is connected. */
export const channelOf = (member: string) => `populace:seats:${member}`;

const STATES = `
  local function isServing(member) return redis.call('pttl', '${leaseKey("")}' .. member) > ${SAVE_MS - MARGIN_MS} end
  local function mayBeSaving(member)
    return redis.call('exists', '${leaseKey("")}' .. member) == 1
      and redis.call('pubsub', 'numsub', '${channelOf("")}' .. member)[2] > 0
  end`;

/** Returns the member that has a zone. A zone without one goes to the claimant, or else to the one with the least load. */
const PLACE = `${STATES}
  local zone, claimant = ARGV[1], ARGV[2]
  local holder = redis.call('hget', '${ZONES}', zone)
  if holder and isServing(holder) then return holder end
  if holder and mayBeSaving(holder) or redis.call('exists', '${PAUSE}') == 1 then return end
  for _, member in ipairs(claimant and { claimant } or redis.call('zrange', '${MEMBERS}', 0, -1)) do
    if isServing(member) then
      redis.call('hset', '${ZONES}', zone, member)
      redis.call('zadd', '${MEMBERS}', 'XX', 'INCR', 1, member)
      return member
    end
  end`;

/** Gives up a zone, to a chosen member if that still takes zones. */
const RELEASE = `${STATES}
  local zone, member, successor = ARGV[1], ARGV[2], ARGV[3]
  if redis.call('hget', '${ZONES}', zone) ~= member then return end
  if successor and redis.call('zscore', '${MEMBERS}', successor) and isServing(successor) then
    redis.call('hset', '${ZONES}', zone, successor)
  else
    redis.call('hdel', '${ZONES}', zone)
  end`;

/**
 * Adds a member, which keeps the zones that its process is still saving. If Redis has forgotten the former lease, it has
 * forgotten those of the other processes too, and they are given time to save.
 */
const JOIN = `
  local member, address, former, pause = ARGV[1], ARGV[2], ARGV[3], tonumber(ARGV[4])
  if redis.call('del', '${leaseKey("")}' .. former) == 0 and pause > 0 then
    redis.call('set', '${PAUSE}', 1, 'PX', pause)
  end
  redis.call('set', '${leaseKey("")}' .. member, address, 'PX', ${HOLD_MS + SAVE_MS})
  redis.call('zadd', '${MEMBERS}', 0, member)
  for index = 5, #ARGV do
    local holder = redis.call('hget', '${ZONES}', ARGV[index])
    if not holder or holder == former then redis.call('hset', '${ZONES}', ARGV[index], member) end
  end`;

/** Returns the id, load and address of each member that takes zones, with the least load first. */
const READ_MEMBERS = `${STATES}
  local members = {}
  for _, member in ipairs(redis.call('zrange', '${MEMBERS}', 0, -1)) do
    local address = redis.call('get', '${leaseKey("")}' .. member)
    if not address then
      redis.call('zrem', '${MEMBERS}', member)
    elseif isServing(member) then
      table.insert(members, { member, redis.call('zscore', '${MEMBERS}', member), address })
    end
  end
  return members`;

export interface Member {
  id: string;
  load: number;
  address: string;
}

/** What a lease needs of its process. */
interface LeaseHolder {
  address: string;
  /** Must listen on the member's channel. Called before a new member is given any zone. */
  onJoin(member: string): Promise<void>;
  load(): number;
  /** The zones that are in memory, or on their way in or out. */
  zones(): string[];
}

/**
 * A process's claim on all its zones. It is one Redis key, so a sleeping zone costs nothing. A lost lease is never
 * renewed: the process joins again as a new member.
 */
export class Lease {
  readonly lost = new Signal<void>();
  readonly gained = new Signal<void>();
  /** A heartbeat has ended, so `members` is up to date. */
  readonly renewed = new Signal<void>();
  /** Those that take zones, with the least load first. */
  members: Member[] = [];
  /** The latest member, whether or not its lease is still held. */
  private member = "";
  private isValid = false;
  /** When the lease ends, or ended. */
  private validUntil = Number.NEGATIVE_INFINITY;
  private isLeaving = false;
  private readonly logError = throttledLogger("The lease in Redis could not be kept");
  private timer?: NodeJS.Timeout;
  private expiry?: NodeJS.Timeout;
  private pendingHeartbeat?: Promise<void>;

  constructor(
    private readonly redis: Redis,
    private readonly holder: LeaseHolder,
  ) {
    // A Redis that restarts has forgotten every lease.
    redis.on("close", () => this.lose());
  }

  get isHeld(): boolean {
    if (performance.now() >= this.validUntil) this.lose();
    return this.isValid;
  }

  async start(): Promise<void> {
    await this.beat();
    this.timer = setInterval(() => this.heartbeat(), RENEW_MS);
    this.redis.on("ready", () => this.timer && this.heartbeat());
  }

  isHeldBy(member: string): boolean {
    return this.isHeld && member === this.member;
  }

  /** Gives nothing while the zone's last holder may still be saving it. */
  async place(zone: string): Promise<string | null> {
    return (await this.redis.eval(PLACE, 0, zone)) as string | null;
  }

  /** Takes a zone unless another member has it, and resolves to its member as `place` does. */
  async claim(zone: string): Promise<string | null> {
    return (await this.redis.eval(PLACE, 0, zone, this.member)) as string | null;
  }

  releaseZone(zone: string, successor?: string): void {
    // An entry that is left behind only sends the zone's next player here.
    this.redis.eval(RELEASE, 0, zone, this.member, ...(successor ? [successor] : [])).catch(() => {});
  }

  /** Runs `move` unless a zone is being moved anywhere in the cluster, or just has been. */
  async moveAlone(move: () => Promise<void>): Promise<void> {
    if (!(await this.redis.set(MOVING, this.member, "PX", MOVE_MS.atMost, "NX"))) return;
    await move();
    await this.redis.pexpire(MOVING, MOVE_MS.settling);
  }

  /** Stops this process from being given more zones. */
  async withdraw(): Promise<void> {
    this.isLeaving = true;
    await this.redis.zrem(MEMBERS, this.member);
  }

  /** Lets other processes take the zones at once. */
  async release(): Promise<void> {
    clearInterval(this.timer);
    clearTimeout(this.expiry);
    this.timer = undefined;
    this.isValid = false;
    await this.redis.del(leaseKey(this.member));
  }

  async readMembers(): Promise<void> {
    const rows = (await this.redis.eval(READ_MEMBERS, 0)) as [string, string, string][];
    this.members = rows.map(([id, load, address]) => ({ id, load: Number(load), address }));
  }

  private lose(): void {
    if (!this.isValid) return;
    this.isValid = false;
    this.validUntil = Math.min(this.validUntil, performance.now());
    this.lost.emit();
  }

  private holdFrom(sentAt: number): void {
    this.isValid = true;
    this.validUntil = sentAt + HOLD_MS;
    // While Redis is frozen, no heartbeat ends that could notice.
    clearTimeout(this.expiry);
    this.expiry = setTimeout(() => this.lose(), Math.max(0, this.validUntil - performance.now())).unref();
  }

  private heartbeat(): Promise<void> {
    this.pendingHeartbeat ??= this.beat()
      .catch((error) => {
        this.logError(error);
        this.lose();
      })
      .finally(() => {
        this.pendingHeartbeat = undefined;
      });
    return this.pendingHeartbeat;
  }

  private async beat(): Promise<void> {
    if (this.isHeld) await this.renew();
    if (this.isLeaving) return;
    if (!this.isHeld) await this.join();
    await this.readMembers();
    this.renewed.emit();
  }

  private async renew(): Promise<void> {
    const sentAt = performance.now();
    const [renewed] = await Promise.all([
      this.redis.pexpire(leaseKey(this.member), HOLD_MS + SAVE_MS),
      this.redis.zadd(MEMBERS, "XX", this.holder.load(), this.member),
    ]);
    if (renewed === 1 && this.isHeld) this.holdFrom(sentAt);
    else this.lose();
  }

  private async join(): Promise<void> {
    const [former, member] = [this.member, randomUUID()];
    await this.holder.onJoin(member);
    if (this.isLeaving) return;
    const sentAt = performance.now();
    const pause = Math.max(0, Math.ceil(this.validUntil + SAVE_MS - sentAt));
    this.member = member;
    await this.redis.eval(JOIN, 0, [member, this.holder.address, former, `${pause}`, ...this.holder.zones()]);
    this.holdFrom(sentAt);
    this.gained.emit();
  }
}
