import { logger } from "@colyseus/core";
import type { HostClock } from "../core/clock.js";
import { type Day, timeUntil } from "../sim/core/day.js";
import { TICK_MS } from "../sim/core/scheduler.js";
import type { Database } from "../store/tables.js";
import type { ZoneRooms } from "./zone-rooms.js";

/** A time this recent is not taken to mean tomorrow. If a game hour is shorter, that is the limit. */
const JUST_NOW_MS = 10_000;

/**
 * The world's clock, which a builder can move forward. A jump is saved by moving the world's start time back, so it
 * survives a restart and every process can read it from the database.
 */
export class WorldClock implements HostClock {
  private skipped = 0;

  constructor(
    private readonly base: HostClock,
    private readonly beganAt: number,
    private readonly db: Database,
    private readonly rooms: () => ZoneRooms,
  ) {}

  now(): number {
    return this.base.now() + this.skipped;
  }

  /** A jump does not shorten a wait that has begun. */
  at(time: number, wake: () => void): () => void {
    return this.base.at(time - this.skipped, wake);
  }

  /**
   * Jumps to the next time that it is `minute` of the day. It does nothing if that minute has just passed, or has
   * passed since the time that the builder had `seen`. So a repeated request does not skip a day.
   */
  async set(minute: number, day: Day, seen = Number.POSITIVE_INFINITY): Promise<"set" | "passed" | "contested"> {
    await this.catchUp();
    const [now, dayMs] = [this.now(), day.dayLength * 1000];
    const ahead = timeUntil(minute, now, day);
    if (dayMs - ahead <= Math.max(now - seen, Math.min(JUST_NOW_MS, dayMs / 24))) return "passed";
    const known = this.beganAt - this.skipped;
    // A zone's clock rounds down to a tick, and must not read the minute before.
    const startedAt = known - ahead - TICK_MS;
    const updated = await this.db
      .updateTable("world")
      .set({ began_at: startedAt })
      .where("began_at", "=", known)
      .returning("id")
      .executeTakeFirst();
    if (updated) this.follow(startedAt);
    return updated ? "set" : "contested";
  }

  /** Follows a jump made by another process. It retries while the database is unreachable. */
  catchUpSoon(): void {
    this.catchUp().catch((error) => {
      logger.warn(`The world's clock could not be read: ${error.message}`);
      setTimeout(() => this.catchUpSoon(), 5000).unref();
    });
  }

  async catchUp(): Promise<void> {
    this.follow((await this.db.selectFrom("world").select("began_at").executeTakeFirstOrThrow()).began_at);
  }

  /** Nothing may be awaited in here, or a room would go through the whole gap tick by tick. */
  private follow(startedAt: number): void {
    if (this.beganAt - startedAt <= this.skipped) return;
    this.rooms().forEach("setting the clock", (room) => room.zone.isAwake && room.act(() => {}));
    this.skipped = this.beganAt - startedAt;
    this.rooms().forEach("setting the clock", (room) => room.zone.isAwake && room.skip());
  }
}
