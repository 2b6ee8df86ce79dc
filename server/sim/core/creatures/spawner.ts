import { z } from "zod";
import { Alarm, type Timer } from "../scheduler.js";
import { Signal } from "../signal.js";
import type { Area } from "../space/area.js";
import type { Spot } from "../space/geometry.js";
import { DOOR, NPCS, PLAYERS, WALL } from "../space/occupancy.js";
import type { Space } from "../space/space.js";
import { type Parsed, seconds } from "../vocabulary.js";
import type { Creature, Traits } from "./creature.js";
import type { Population } from "./population.js";
import { Summons } from "./summons.js";

const MAX_CREATED_NPCS = 200;
const RETRY_MS = 5000;

export const spawnKeys = {
  shouldRespawn: z.boolean().default(true).describe("Whether it comes back after death, where its spawn does not say."),
};

export const spawnRules = {
  respawn: seconds.default(60).describe("The time from an NPC's death to its return, where its spawn does not say."),
};

declare module "./creature.js" {
  interface Traits extends Parsed<typeof spawnKeys> {}
}

export interface Spawn {
  npc: string;
  /** A tile, or an area to pick tiles from. */
  where: Spot | Area;
  count: number;
  /** Seconds from a death to the next NPC, or `false` for never. */
  respawn?: number | false;
  /** The stops of a route that its NPCs walk round. */
  patrol?: readonly Spot[];
}

/** The place of one NPC in a spawn, whether it is alive or not. */
interface Slot {
  spawn: Spawn;
  home: Spot;
  npc?: Creature;
  timer?: Timer;
}

const signatureOf = ({ npc, where }: Spawn) =>
  `${npc} ${"tile" in where ? [where.x, where.y] : Object.values(where.box)}`;

/** Makes a zone's NPCs, and replaces each one some time after it dies. */
export class Spawner {
  /** An NPC is about to be taken out of the zone alive. */
  readonly dismissing = new Signal<Creature>();
  /** A living NPC's home has moved, or its spawn has changed. */
  readonly reassigned = new Signal<Creature>();
  readonly summons: Summons;
  private slots: Slot[] = [];
  private readonly slotOf = new Map<Creature, Slot>();
  private readonly postsOfPeople = new Map<string, object>();
  private readonly summoned = new Set<Creature>();
  private readonly counts = new Map<string, number>();

  constructor(
    private readonly space: Space<Creature>,
    private readonly population: Population,
    private readonly content: { readonly npcs: ReadonlyMap<string, Traits> },
    private readonly rules: Parsed<typeof spawnRules>,
  ) {
    this.summons = new Summons(population, (npc) => this.dismiss(npc));
    population.gone.on((npc) => this.replace(npc));
  }

  /**
   * Makes the zone hold exactly these spawns. An NPC that it has already is kept, alive or dead: by choice for the
   * same spawn, and otherwise for another of its kind.
   */
  populate(spawns: readonly Spawn[]): void {
    const living = this.slots.filter(({ npc }) => npc);
    const spare = new Set([...living, ...this.slots.filter(({ npc }) => !npc)]);
    // Those with a tile of their own come first, so that nobody from an area takes it.
    const ordered = [
      ...spawns.filter(({ where }) => "tile" in where),
      ...spawns.filter(({ where }) => !("tile" in where)),
    ];
    const kept = new Map(ordered.map((spawn) => [spawn, [] as Slot[]]));
    for (const keyOf of spare.size > 0 ? [signatureOf, ({ npc }: Spawn) => npc] : []) {
      const pools = new Map<string, Slot[]>();
      for (const slot of spare) if (!pools.get(keyOf(slot.spawn))?.push(slot)) pools.set(keyOf(slot.spawn), [slot]);
      for (const [spawn, slots] of kept) {
        for (const slot of pools.get(keyOf(spawn))?.splice(0, spawn.count - slots.length) ?? []) {
          slots.push(slot);
          spare.delete(slot);
        }
      }
    }
    for (const { npc, timer } of spare) {
      timer?.cancel();
      if (npc && this.slotOf.delete(npc)) this.dismiss(npc);
    }

    this.slots = [...kept].flatMap(([spawn, slots]) => {
      const nextHome = homesFor(this.space, spawn.where);
      for (const slot of slots) this.reassign(slot, spawn, nextHome);
      while (slots.length < spawn.count) slots.push(this.fill({ spawn, home: nextHome() }));
      return slots;
    });
  }

  /** Call before `populate`, so that the NPCs of a renamed kind are kept. */
  rename(kindOf: (former: string) => string): void {
    for (const npc of this.population.npcs.values()) npc.renamedTo = kindOf(npc.kind);
    for (const slot of this.slots) {
      const npc = kindOf(slot.spawn.npc);
      if (npc !== slot.spawn.npc) slot.spawn = { ...slot.spawn, npc };
    }
  }

  originOf(npc: Creature): Spawn | undefined {
    return this.slotOf.get(npc)?.spawn;
  }

  /** A key that an NPC shares with those that respawn in its place. */
  postOf(npc: Creature): object {
    const { lastingId } = npc;
    if (lastingId === undefined) return this.slotOf.get(npc) ?? npc;
    return this.postsOfPeople.get(lastingId) ?? this.postsOfPeople.set(lastingId, {}).get(lastingId)!;
  }

  get canSummon(): boolean {
    return this.summoned.size < MAX_CREATED_NPCS;
  }

  /** Makes an NPC that does not respawn, and goes after `lasts` seconds. Throws if the zone has as many as it may. */
  summon(kind: string, near: Spot, lasts: number, summoner?: Creature): Creature | undefined {
    if (!this.canSummon) throw new Error(`a zone may hold ${MAX_CREATED_NPCS} created NPCs`);
    const { occupancy, terrain, kernel } = this.space;
    const home = occupancy.nearestFree(terrain.openNear(near).tile, NPCS | PLAYERS);
    if (home === undefined) return undefined;
    const npc = this.create(kind, home);
    this.summoned.add(npc);
    if (summoner) this.summons.enlist(npc, summoner);
    const end: Alarm = new Alarm(() =>
      npc.holds.length > 0 && npc.present ? kernel.scheduler.schedule(end, kernel.now + RETRY_MS) : this.dismiss(npc),
    );
    kernel.scheduler.schedule(end, kernel.now + lasts * 1000);
    this.population.add(npc);
    return npc;
  }

  /** Takes an NPC out of the zone with no death. */
  dismiss(npc: Creature): void {
    if (!npc.present || npc.isPlayer) return;
    this.dismissing.emit(npc);
    this.space.kernel.events.emit("despawned", npc, {});
    this.population.remove(npc);
  }

  private reassign(slot: Slot, spawn: Spawn, nextHome: () => Spot): void {
    const { npc, spawn: old } = slot;
    const hasMoved = signatureOf(old) !== signatureOf(spawn);
    slot.spawn = spawn;
    if (hasMoved) slot.home = nextHome();
    if (!npc && old.respawn !== spawn.respawn) this.awaitReturn(slot, this.content.npcs.get(spawn.npc)!, 0);
    if (!npc || (!hasMoved && JSON.stringify(old.patrol) === JSON.stringify(spawn.patrol))) return;
    if (hasMoved) npc.home = slot.home;
    if (!this.space.terrain.areJoined(npc.tile, npc.home.tile)) this.population.teleport(npc, npc.home.tile);
    this.reassigned.emit(npc);
  }

  private replace(npc: Creature): void {
    const slot = this.slotOf.get(npc);
    this.slotOf.delete(npc);
    this.summoned.delete(npc);
    if (!slot) return;
    slot.npc = undefined;
    // One that is dismissed as it appears must not come back within the same tick.
    this.awaitReturn(slot, npc.traits, npc.dead ? 0 : RETRY_MS);
  }

  private awaitReturn(slot: Slot, { shouldRespawn }: Traits, soonest: number): void {
    slot.timer?.cancel();
    const delay = slot.spawn.respawn ?? (shouldRespawn && this.rules.respawn);
    if (delay !== false) this.fillLater(slot, Math.max(delay * 1000, soonest));
  }

  private fillLater(slot: Slot, delay: number): void {
    slot.timer = this.space.kernel.scheduler.after(delay, () => {
      const { where } = slot.spawn;
      if (!("tile" in where)) slot.home = homesFor(this.space, where)();
      this.fill(slot);
    });
  }

  private fill(slot: Slot): Slot {
    const { tile } = this.space.terrain.openNear(slot.home);
    if (this.space.occupancy.nearestFree(tile, NPCS | PLAYERS) === undefined) this.fillLater(slot, RETRY_MS);
    else {
      slot.npc = this.create(slot.spawn.npc, tile);
      this.slotOf.set(slot.npc, slot);
      this.population.add(slot.npc);
    }
    return slot;
  }

  private create(kind: string, home: number): Creature {
    const number = (this.counts.get(kind) ?? 0) + 1;
    this.counts.set(kind, number);
    return this.population.create(`${kind}#${number}`, false, this.content.npcs.get(kind)!, home);
  }
}

const RANDOM_TRIES = 20;
const TAKEN = WALL | DOOR | NPCS | PLAYERS;

const openTiles = new WeakMap<Area, number[]>();

/** Returns a function that gives a home tile for each NPC of a spawn in turn. */
export function homesFor(space: Space<Creature>, where: Spot | Area): () => Spot {
  const { occupancy, terrain } = space;
  if (!("tile" in where)) return () => terrain.spot(pickTile(space, where));
  const around = occupancy.freeTiles(where.tile, NPCS);
  return () => terrain.spot(around.next().value ?? where.tile);
}

function pickTile({ occupancy, terrain, kernel: { random } }: Space<Creature>, area: Area): number {
  const { left, top, right, bottom } = area.box;
  for (let tries = 0; tries < RANDOM_TRIES; tries++) {
    const spot = terrain.spotAt(left + random.below(right - left + 1), top + random.below(bottom - top + 1));
    if (area.has(spot) && !occupancy.has(spot.tile, TAKEN)) return spot.tile;
  }
  // The area is mostly wall, or crowded.
  const open = openTiles.get(area) ?? [...area.openSpots()].map(({ tile }) => tile);
  openTiles.set(area, open);
  const first = random.below(open.length);
  for (let offset = 0; offset < open.length; offset++) {
    const tile = open[(first + offset) % open.length]!;
    if (!occupancy.has(tile, TAKEN)) return tile;
  }
  return open[first]!;
}
