import { randomUUID } from "node:crypto";
import type { Redis } from "ioredis";
import { Signal } from "../sim/core/signal.js";

const LEASE_MS = 4000;
const RENEW_MS = 1000;
/** A process gives up its zones this long before any other could be given them. */
const MARGIN_MS = 500;

const MEMBERS = "populace:members";
const ZONES = "populace:zones";
const leaseKey = (member: string) => `populace:lease:${member}`;

/** Returns the member that has a zone. If its lease has ended, the zone goes to the member with the fewest zones. */
const PLACE = `
  local function isAlive(member) return redis.call('exists', '${leaseKey("")}' .. member) == 1 end
  local holder = redis.call('hget', '${ZONES}', ARGV[1])
  if holder and isAlive(holder) then return holder end
  for _, member in ipairs(redis.call('zrange', '${MEMBERS}', 0, -1)) do
    if isAlive(member) then
      redis.call('hset', '${ZONES}', ARGV[1], member)
      redis.call('zincrby', '${MEMBERS}', 1, member)
      return member
    end
    redis.call('zrem', '${MEMBERS}', member)
  end`;

/**
 * A process's claim on all its zones. It is one Redis key, so a sleeping zone costs nothing. A lost lease is never
 * renewed: the process joins again as a new member, with no zones.
 */
export class Lease {
  readonly lost = new Signal<void>();
  readonly gained = new Signal<void>();
  /** The public address of each live process. */
  peers: string[] = [];
  private member?: string;
  private validUntil = 0;
  private timer?: NodeJS.Timeout;
  private pendingHeartbeat?: Promise<void>;

  constructor(
    private readonly redis: Redis,
    private readonly address: string,
    /** Called before a new member is given any zone. */
    private readonly onJoin: (member: string) => Promise<void>,
  ) {
    // A Redis that restarts has forgotten every lease.
    redis.on("close", () => this.lose());
  }

  get isHeld(): boolean {
    return this.isHeldBy(this.member);
  }

  async start(): Promise<void> {
    await this.heartbeat();
    this.timer = setInterval(() => this.heartbeat(), RENEW_MS);
    this.redis.on("ready", () => this.timer && this.heartbeat());
  }

  isHeldBy(member: string | undefined): boolean {
    if (performance.now() >= this.validUntil) this.lose();
    return member !== undefined && member === this.member;
  }

  async place(zone: string): Promise<string | null> {
    return (await this.redis.eval(PLACE, 0, zone)) as string | null;
  }

  /** Stops this process from being given more zones. */
  async withdraw(): Promise<void> {
    if (this.member) await this.redis.zrem(MEMBERS, this.member);
  }

  /** Lets other processes take the zones at once. */
  async release(): Promise<void> {
    const { member } = this;
    clearInterval(this.timer);
    this.timer = this.member = undefined;
    if (member) await this.redis.del(leaseKey(member));
  }

  private lose(): void {
    const { member } = this;
    if (!member) return;
    this.member = undefined;
    this.lost.emit();
  }

  private heartbeat(): Promise<void> {
    this.pendingHeartbeat ??= (this.isHeld ? this.renew(this.member!) : this.join())
      .then(() => this.readPeers())
      .catch(() => this.lose())
      .finally(() => {
        this.pendingHeartbeat = undefined;
      });
    return this.pendingHeartbeat;
  }

  private async renew(member: string): Promise<void> {
    const sentAt = performance.now();
    const isRenewed = (await this.redis.pexpire(leaseKey(member), LEASE_MS)) === 1;
    if (isRenewed && this.isHeldBy(member)) this.validUntil = sentAt + LEASE_MS - MARGIN_MS;
    else this.lose();
  }

  private async join(): Promise<void> {
    const member = randomUUID();
    await this.onJoin(member);
    const sentAt = performance.now();
    await this.redis.multi().set(leaseKey(member), this.address, "PX", LEASE_MS, "NX").zadd(MEMBERS, 0, member).exec();
    this.member = member;
    this.validUntil = sentAt + LEASE_MS - MARGIN_MS;
    this.gained.emit();
  }

  async readPeers(): Promise<void> {
    const members = await this.redis.zrange(MEMBERS, 0, -1);
    const addresses = members.length > 0 ? await this.redis.mget(members.map(leaseKey)) : [];
    this.peers = [...new Set(addresses.filter((address) => address !== null))];
  }
}
