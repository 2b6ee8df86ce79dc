import type { ZoneRoom } from "../rooms/zone-room.js";

/** About this many NPCs cost what one player does. */
const NPCS_PER_PLAYER = 100;
/** The least by which the new process must stay below the old one's load: a zone with one player, or a share of it. */
const MARGIN = { least: 2, share: 0.1 };
/** A move must be worth making at this many heartbeats in a row, so that a passing crowd causes none. */
const STEADY_BEATS = 3;
/** A zone that has been moved here stays for this long. */
const STAY_MS = 5 * 60_000;

export interface ZoneLoad {
  zone: string;
  load: number;
}

/** What a room costs, counted in players. A zone that sleeps costs nothing. */
export function loadOf({ zone: { isAwake, population } }: ZoneRoom): number {
  return isAwake ? 1 + population.players.size + Math.floor(population.npcs.size / NPCS_PER_PLAYER) : 0;
}

/**
 * The zone whose move leaves two processes most even, if any helps. The other process ends with less than this one had,
 * so under a steady load the moves come to an end, and none is undone.
 */
export function chooseMove(zones: readonly ZoneLoad[], own: number, other: number): ZoneLoad | undefined {
  const margin = Math.max(MARGIN.least, own * MARGIN.share);
  const peakAfter = ({ load }: ZoneLoad) => Math.max(own - load, other + load);
  return zones
    .filter(({ load }) => load > 0 && other + load + margin <= own)
    .sort((a, b) => peakAfter(a) - peakAfter(b) || a.load - b.load)[0];
}

/** Decides when this process should give a zone to the one with the least load, and which. */
export class Balancer {
  private readonly arrivals = new Map<string, number>();
  private unevenBeats = 0;

  noteArrival(zone: string, now: number): void {
    this.arrivals.set(zone, now);
  }

  /** Call at each heartbeat, with the zones that may be moved. */
  review(zones: readonly ZoneLoad[], own: number, other: number, now: number): ZoneLoad | undefined {
    for (const [zone, time] of this.arrivals) if (now >= time + STAY_MS) this.arrivals.delete(zone);
    const settled = zones.filter(({ zone }) => !this.arrivals.has(zone));
    const move = chooseMove(settled, own, other);
    this.unevenBeats = move ? this.unevenBeats + 1 : 0;
    return this.unevenBeats >= STEADY_BEATS ? move : undefined;
  }
}
