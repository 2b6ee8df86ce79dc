import { setImmediate as nextTurn } from "node:timers/promises";
import { matchMaker } from "@colyseus/core";
import type { HostClock } from "../core/clock.js";
import type { ZoneRoom } from "../rooms/zone-room.js";

const IDLE_MS = 5 * 60_000;
/** The shortest time between two looks at all the rooms. */
const SWEEP_MS = 10_000;

/** Unloads each room whose zone has slept for some minutes. One timer serves them all. */
export class IdleRooms {
  /** When each room was last asked for. */
  private readonly usedAt = new Map<ZoneRoom, number>();
  private cancelSweep?: () => void;
  private isSweeping = false;

  constructor(
    private readonly clock: HostClock,
    private readonly unload: (room: ZoneRoom) => Promise<void>,
  ) {}

  add(room: ZoneRoom): void {
    this.usedAt.set(room, this.clock.now());
    this.schedule();
  }

  touch(room: ZoneRoom): void {
    if (this.usedAt.has(room)) this.add(room);
  }

  delete(room: ZoneRoom): void {
    this.usedAt.delete(room);
    if (this.usedAt.size > 0) return;
    this.cancelSweep?.();
    this.cancelSweep = undefined;
  }

  /** The earliest time at which the room may be unloaded. A zone's clock stops when it falls asleep. */
  private dueAt(room: ZoneRoom): number {
    const { zone, clock } = room;
    // A game's own timers and functions cannot be saved.
    const isBusy = zone.isAwake || zone.holdsCode || room.closedWith || clock.delayed.some(({ active }) => active);
    return IDLE_MS + (isBusy ? this.clock.now() : Math.max(zone.kernel.now, this.usedAt.get(room) ?? Infinity));
  }

  private isDue(room: ZoneRoom): boolean {
    return this.dueAt(room) <= this.clock.now();
  }

  private schedule(): void {
    if (this.cancelSweep || this.isSweeping || this.usedAt.size === 0) return;
    const first = [...this.usedAt.keys()].reduce((time, room) => Math.min(time, this.dueAt(room)), Infinity);
    this.cancelSweep = this.clock.at(Math.max(first, this.clock.now() + SWEEP_MS), () => void this.sweep());
  }

  /** One room at a time, so that the zones that are awake do not wait for the processor or the database. */
  private async sweep(): Promise<void> {
    this.cancelSweep = undefined;
    this.isSweeping = true;
    for (const room of this.usedAt.keys())
      if (this.isDue(room))
        await this.unloadIfEmpty(room).catch((error) => room.onUncaughtException(error, "unloading"));
    this.isSweeping = false;
    this.schedule();
  }

  private async unloadIfEmpty(room: ZoneRoom): Promise<void> {
    await nextTurn();
    // The listing also counts seats that are reserved, or kept for a player who may reconnect.
    const listing = await matchMaker.getRoomById(room.roomId);
    if (!listing?.clients && this.isDue(room)) await this.unload(room);
  }
}
