import { z } from "zod";
import type { Point } from "../events.js";
import { RecordParts } from "../facts.js";
import type { Reference, Saved } from "../saving.js";
import { Alarm, TICK_MS, type Timer } from "../scheduler.js";
import { Signal } from "../signal.js";
import { Area } from "../space/area.js";
import type { Box, Spot } from "../space/geometry.js";
import { DOOR, NPCS, PLAYERS, WALL } from "../space/occupancy.js";
import type { Space } from "../space/space.js";
import { type Parsed, seconds } from "../vocabulary.js";
import type { Creature, Traits } from "./creature.js";
import type { Population } from "./population.js";
import { type CreatureRecord, kindIn } from "./records.js";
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

/** What an NPC shares with those that respawn in its place. One that is created, and a person, each have their own. */
export class Post {
  spawn: Spawn | undefined = undefined;
  home: Spot | undefined = undefined;
  npc: Creature | undefined = undefined;
  /** A person's lasting id. */
  person: string | undefined = undefined;
  /** When its NPC comes back, or a created one goes. */
  timer: Timer | undefined = undefined;
  /** A saved NPC that has yet to be put in the zone. */
  record: CreatureRecord | undefined = undefined;
  /** Whether a crash would lose something of it. */
  hasChanged = false;

  constructor(readonly number: number) {}
}

/** The place of one NPC in a spawn, whether it is alive or not. */
type Slot = Post & { spawn: Spawn; home: Spot };

/** Plain JSON. Anything but a new optional key needs a migration. */
interface PostRecord {
  spawn?: { npc: string; where: Point | Box; respawn?: Spawn["respawn"]; patrol?: Point[] };
  home?: Point;
  person?: string;
  dueAt?: number;
  npc?: CreatureRecord;
  parts?: Record<string, unknown>;
}

const pointOf = ({ x, y }: Spot): Point => [x, y];

const signatureOf = ({ npc, where }: Spawn) =>
  `${npc} ${"tile" in where ? [where.x, where.y] : Object.values(where.box)}`;

/** Makes a zone's NPCs, and replaces each one some time after it dies. */
export class Spawner {
  /** An NPC is about to be taken out of the zone alive. */
  readonly dismissing = new Signal<Creature>();
  /** A living NPC's home has moved, or its spawn has changed. */
  readonly reassigned = new Signal<Creature>();
  readonly summons: Summons;
  /** What features keep in a post's record. When one changes, call `noteChange`. */
  readonly recordParts = new RecordParts<Post>();
  readonly reference: Reference = {
    name: "post",
    keyOf: (value) => (value instanceof Post ? value.number : undefined),
    find: (number: number) => this.posts.get(number) ?? new Post(number),
  };
  private slots: Slot[] = [];
  private readonly posts = new Map<number, Post>();
  private readonly postsOfNpcs = new Map<Creature, Post>();
  private readonly postsOfPeople = new Map<string, Post>();
  private readonly summoned = new Set<Post>();
  private readonly counts = new Map<string, number>();
  private postsMade = 0;
  private readonly noteFact: (name: string, spot?: Spot) => void;

  constructor(
    private readonly space: Space<Creature>,
    private readonly population: Population,
    private readonly content: {
      readonly npcs: ReadonlyMap<string, Traits>;
      readonly renames: { idOf(kind: "npcs", id: string): string };
    },
    private readonly rules: Parsed<typeof spawnRules>,
  ) {
    this.summons = new Summons(population, (npc) => this.dismiss(npc));
    population.gone.on((npc) => this.replace(npc));
    this.noteFact = space.kernel.facts.define<PostRecord>("post", {
      names: () => [...this.posts.values()].filter(({ hasChanged }) => hasChanged).map(({ number }) => `${number}`),
      save: (name) => {
        const post = this.posts.get(Number(name));
        return post ? [{ ...this.recordOf(post), npc: post.npc ? population.recordOf(post.npc) : post.record }] : [];
      },
      restore: (name, [record]) => void this.restorePost(Number(name), record!),
    });
  }

  /**
   * Makes the zone hold exactly these spawns. An NPC that it has already is kept, alive or dead: by choice for the
   * same spawn, and otherwise for another of its kind.
   */
  populate(spawns: readonly Spawn[]): void {
    const spare = new Set([...this.slots.filter(({ npc, record }) => npc || record), ...this.slots]);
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
    for (const slot of spare) {
      this.discard(slot);
      if (slot.npc) this.dismiss(slot.npc);
    }

    this.slots = [...kept].flatMap(([spawn, slots]) => {
      const nextHome = homesFor(this.space, spawn.where);
      for (const slot of slots) this.reassign(this.revive(slot), spawn, nextHome);
      while (slots.length < spawn.count)
        slots.push(this.fill(Object.assign(this.addPost(), { spawn, home: nextHome() })));
      return slots;
    });
    for (const post of this.summoned) this.revive(post);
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
    return this.postsOfNpcs.get(npc)?.spawn;
  }

  postOf(npc: Creature): Post {
    const { lastingId: person } = npc;
    if (person === undefined) return this.postsOfNpcs.get(npc) ?? new Post(0);
    if (!this.postsOfPeople.has(person)) this.postsOfPeople.set(person, Object.assign(this.addPost(), { person }));
    return this.postsOfPeople.get(person)!;
  }

  /** Call when something that a player could farm or miss has changed, in an NPC's record or in its post's. */
  noteChange(npc: Creature): void {
    if (!npc.isPlayer && npc.present) this.notePost(this.postOf(npc), npc);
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
    const post = this.addPost();
    this.summoned.add(post);
    this.assign(post, npc);
    if (summoner) this.summons.enlist(npc, summoner);
    this.setTimer(post, kernel.now + lasts * 1000);
    this.notePost(post, npc.home);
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

  save() {
    const { posts, slots, counts, postsMade, summons } = this;
    const { scheduler } = this.space.kernel;
    return {
      posts: Array.from(posts.values(), (post) => {
        const { number, npc, hasChanged, timer } = post;
        return { number, npc, hasChanged, record: this.recordOf(post), due: scheduler.dueOf(timer) };
      }),
      ...{ slots, counts, postsMade, summons: summons.saved.save() },
    };
  }

  restore({ posts, slots, counts, postsMade, summons }: Saved<Spawner>): void {
    for (const { number, npc, hasChanged, record, due } of posts) {
      const post = Object.assign(this.restorePost(number, record), { hasChanged });
      if (npc) this.assign(post, npc);
      if (post.timer) this.space.kernel.scheduler.resume(post.timer, due);
    }
    this.slots = slots.map(({ number }) => this.posts.get(number) as Slot);
    this.postsMade = postsMade;
    for (const [kind, count] of counts) this.counts.set(kind, count);
    this.summons.saved.restore(summons as never);
  }

  /** Dismisses those of a snapshot whose kind the content no longer has. */
  dismissUnknown(): void {
    for (const npc of this.population.npcs.values()) if (!this.content.npcs.has(npc.kind)) this.dismiss(npc);
  }

  private recordOf(post: Post): PostRecord {
    const { spawn, home, person, timer } = post;
    return {
      spawn: spawn && {
        npc: spawn.npc,
        where: "tile" in spawn.where ? pointOf(spawn.where) : spawn.where.box,
        respawn: spawn.respawn,
        patrol: spawn.patrol?.map(pointOf),
      },
      home: home && pointOf(home),
      person,
      dueAt: timer?.dueAt,
      parts: this.recordParts.save(post),
    };
  }

  /** Its spawn is as it was saved, until `populate` matches it with one of the content's. */
  private restorePost(number: number, { spawn, home, person, dueAt, npc, parts }: PostRecord): Post {
    const { terrain } = this.space;
    const spotOf = ([x, y]: Point) => terrain.spotAt(x, y);
    const post = Object.assign(new Post(number), { person, record: npc, hasChanged: true });
    if (spawn) {
      const { where, respawn, patrol } = spawn;
      post.home = terrain.openNear(spotOf(home!));
      post.spawn = {
        ...{ npc: this.content.renames.idOf("npcs", spawn.npc), count: 0, respawn },
        where: Array.isArray(where) ? spotOf(where) : new Area(terrain, where),
        patrol: patrol?.map(spotOf),
      };
    }
    this.recordParts.restore(post, parts);
    if (npc)
      this.counts.set(kindIn(npc), Math.max(this.counts.get(kindIn(npc)) ?? 0, Number(npc.id.split("#").at(-1))));
    if (dueAt !== undefined) this.setTimer(post, dueAt);
    if (spawn) this.slots.push(post as Slot);
    else if (person === undefined) this.summoned.add(post);
    else this.postsOfPeople.set(person, post);
    this.posts.set(number, post);
    this.postsMade = Math.max(this.postsMade, number);
    return post;
  }

  /** Puts a post's saved NPC in the zone. */
  private revive<Some extends Post>(post: Some): Some {
    const { record } = post;
    if (!record) return post;
    post.record = undefined;
    const kind = this.content.renames.idOf("npcs", kindIn(record));
    const traits = this.content.npcs.get(kind);
    if (!traits) this.discard(post);
    else {
      const npc = this.population.rebuild({ ...record, renamedTo: kind }, traits);
      npc.updateRegeneration(this.space.kernel.now);
      this.assign(post, npc);
      this.population.add(npc, this.space.terrain.areJoined(npc.tile, npc.home.tile) ? npc.tile : npc.home.tile);
    }
    return post;
  }

  private addPost(): Post {
    const post = new Post(++this.postsMade);
    this.posts.set(post.number, post);
    return post;
  }

  private assign(post: Post, npc: Creature): void {
    post.npc = npc;
    this.postsOfNpcs.set(npc, post);
  }

  private discard(post: Post): void {
    post.timer?.cancel();
    this.posts.delete(post.number);
    this.summoned.delete(post);
    if (post.npc) this.postsOfNpcs.delete(post.npc);
    if (post.hasChanged) this.notePost(post, post.npc);
  }

  private notePost(post: Post, spot?: Spot): void {
    post.hasChanged = true;
    this.noteFact(`${post.number}`, spot);
  }

  private setTimer(post: Post, at: number): void {
    post.timer ??= new Alarm(() => this.onDue(post));
    this.space.kernel.scheduler.schedule(post.timer, at);
  }

  private onDue(post: Post): void {
    const { spawn, npc } = post;
    // Until `populate` has run, a saved spawn may be one that the content has lost.
    if (spawn && spawn.count === 0) this.setTimer(post, this.space.kernel.now + TICK_MS);
    else if (spawn) {
      if (!("tile" in spawn.where)) post.home = homesFor(this.space, spawn.where)();
      this.fill(post as Slot);
    } else if (!npc) this.discard(post);
    else if (npc.holds.length > 0) this.setTimer(post, this.space.kernel.now + RETRY_MS);
    else this.dismiss(npc);
  }

  private reassign(slot: Slot, spawn: Spawn, nextHome: () => Spot): void {
    const { npc, spawn: old } = slot;
    const hasMoved = signatureOf(old) !== signatureOf(spawn);
    slot.spawn = spawn;
    if (hasMoved) slot.home = nextHome();
    if (hasMoved && slot.hasChanged) this.notePost(slot);
    if (!npc && old.respawn !== spawn.respawn) this.awaitReturn(slot, this.content.npcs.get(spawn.npc)!, 0);
    if (!npc || (!hasMoved && JSON.stringify(old.patrol) === JSON.stringify(spawn.patrol))) return;
    if (hasMoved) npc.home = slot.home;
    if (!this.space.terrain.areJoined(npc.tile, npc.home.tile)) this.population.teleport(npc, npc.home.tile);
    this.reassigned.emit(npc);
  }

  private replace(npc: Creature): void {
    const post = this.postsOfNpcs.get(npc);
    if (!post) return;
    this.postsOfNpcs.delete(npc);
    post.npc = undefined;
    this.notePost(post, npc);
    // One that is dismissed as it appears must not come back within the same tick.
    if (post.spawn) this.awaitReturn(post as Slot, npc.traits, npc.dead ? 0 : RETRY_MS);
    else this.discard(post);
  }

  private awaitReturn(slot: Slot, { shouldRespawn }: Traits, soonest: number): void {
    slot.timer?.cancel();
    const delay = slot.spawn.respawn ?? (shouldRespawn && this.rules.respawn);
    if (delay !== false) this.setTimer(slot, this.space.kernel.now + Math.max(delay * 1000, soonest));
    this.notePost(slot);
  }

  private fill(slot: Slot): Slot {
    const { terrain, occupancy, kernel } = this.space;
    const { tile } = terrain.openNear(slot.home);
    if (occupancy.nearestFree(tile, NPCS | PLAYERS) === undefined) this.setTimer(slot, kernel.now + RETRY_MS);
    else {
      this.assign(slot, this.create(slot.spawn.npc, tile));
      this.population.add(slot.npc!);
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
