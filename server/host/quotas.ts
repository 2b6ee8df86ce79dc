import type { Duplex } from "node:stream";
import { RateLimiterMemory, type RateLimiterRes } from "rate-limiter-flexible";
import { Refused } from "./refusal.js";

/** A program on the server's own machine, such as `populace bots`, may do this many times as much. */
export const LOCAL_ALLOWANCE = 10;
export const LOCAL = "local";

/** So many in some seconds, for each key. */
export class Rate {
  private readonly limiter?: RateLimiterMemory;

  constructor(
    points: number,
    duration: number,
    private readonly what: string,
    private readonly localAllowance = 1,
  ) {
    if (Number.isFinite(points)) this.limiter = new RateLimiterMemory({ points: points * localAllowance, duration });
  }

  async take(key: string): Promise<void> {
    await this.limiter
      ?.consume(key, key === LOCAL ? 1 : this.localAllowance)
      .catch(({ msBeforeNext }: RateLimiterRes) => {
        const seconds = `${Math.ceil(msBeforeNext / 1000)}`;
        throw new Refused(429, `There have been too many ${this.what}. Try again in ${seconds} seconds.`, {
          "retry-after": seconds,
        });
      });
  }

  async giveBack(key: string): Promise<void> {
    await this.limiter?.reward(key, key === LOCAL ? 1 : this.localAllowance);
  }
}

/** Counts what is open, for each key. */
export class Tally {
  total = 0;
  private readonly counts = new Map<string, number>();

  constructor(private readonly most: number) {}

  isFull(key: string): boolean {
    return (this.counts.get(key) ?? 0) >= this.most * (key === LOCAL ? LOCAL_ALLOWANCE : 1);
  }

  admit(key: string, socket: Duplex): boolean {
    if (socket.destroyed || this.isFull(key)) return false;
    this.add(key, 1);
    socket.once("close", () => this.add(key, -1));
    return true;
  }

  private add(key: string, change: number): void {
    const count = (this.counts.get(key) ?? 0) + change;
    this.total += change;
    if (count > 0) this.counts.set(key, count);
    else this.counts.delete(key);
  }
}
