import { z } from "zod";
import type { RecordParts } from "../facts.js";
import type { Reference, Saved } from "../saving.js";
import { TICK_MS } from "../scheduler.js";
import { Signal } from "../signal.js";
import type { Spot } from "../space/geometry.js";
import { NPCS, PLAYERS } from "../space/occupancy.js";
import type { Space } from "../space/space.js";
import type { Steps } from "../steps.js";
import { type Parsed, seconds } from "../vocabulary.js";
import type { Creature, Traits } from "./creature.js";
import type { Population } from "./population.js";
import { type Post, Posts, type Slot } from "./posts.js";
import { kindIn, partsOfId } from "./records.js";
import { homesFor, isSamePlace, isSameRoute, match, type Spawn } from "./spawn.js";
import { Summons } from "./summons.js";

export type { Spawn };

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

/** Makes a zone's NPCs, and replaces each one some time after it dies. */
export class Spawner {
  /** An NPC is about to be taken out of the zone alive, or a saved one will not be put back. */
  readonly dismissing = new Signal<Creature>();
  /** A living NPC's home has moved, or its spawn has changed. */
  readonly reassigned = new Signal<Creature>();
  readonly summons: Summons;
  /** What features keep in a post's record. When one changes, call `noteChange`. */
  readonly recordParts: RecordParts<Post>;
  readonly reference: Reference;
  private readonly posts: Posts;
  /** By kind, the highest number in an id. */
  private readonly counts = new Map<string, number>();

  constructor(
    private readonly space: Space<Creature>,
    private readonly population: Population,
    private readonly content: {
      readonly npcs: ReadonlyMap<string, Traits>;
      readonly renames: { idOf(kind: "npcs", id: string): string };
      readonly features: { schemas: { npc: { parse(keys: object): Traits } } };
    },
    private readonly rules: Parsed<typeof spawnRules>,
  ) {
    this.summons = new Summons(population, (npc) => this.dismiss(npc));
    this.posts = new Posts(space, population, this.summons, (post) => this.onDue(post));
    this.recordParts = this.posts.recordParts;
    this.reference = this.posts.reference;
    population.gone.on((npc) => this.replace(npc));
    population.recordChanged.on((npc) => this.noteChange(npc));
  }

  /**
   * Makes the zone hold exactly these spawns. An NPC that it has already is kept, alive or dead: by choice for the
   * same spawn, and otherwise for another of its kind.
   */
  *populate(spawns: readonly Spawn[]): Steps {
    const { posts, counts } = this;
    for (const { record } of posts.all()) {
      const [kind, number] = record ? partsOfId(record.id) : [];
      if (kind !== undefined) counts.set(kind, Math.max(counts.get(kind) ?? 0, number!));
    }
    const all = posts.slots();
    const spare = new Set([...all.filter(({ npc, record }) => npc || record), ...all]);
    // Those with a tile of their own come first, so that nobody from an area takes it.
    const ordered = [
      ...spawns.filter(({ where }) => "tile" in where),
      ...spawns.filter(({ where }) => !("tile" in where)),
    ];
    const kept = yield* match(ordered, spare);
    for (const slot of spare) this.abolish(slot);
    for (const [spawn, slots] of kept) {
      // Most spawns keep their homes at a reload.
      let homes: (() => Spot) | undefined;
      const nextHome = () => {
        homes ??= this.homesFor(spawn);
        return homes();
      };
      for (let index = 0; index < spawn.count; index++) {
        if (index < slots.length) this.reassign(slots[index]!, spawn, nextHome);
        else this.fill(posts.addSlot(spawn, nextHome()));
        yield;
      }
    }
    for (const post of [...posts.summoned]) if (post.record) this.revive(post);
  }

  /** Call before `populate`, so that the NPCs of a renamed kind are kept. */
  rename(kindOf: (former: string) => string): void {
    for (const npc of this.population.npcs.values())
      if (kindOf(npc.kind) !== npc.kind) npc.renamedTo = kindOf(npc.kind);
    this.posts.rename(kindOf);
  }

  originOf(npc: Creature): Spawn | undefined {
    return this.posts.heldBy(npc)?.spawn;
  }

  postOf(npc: Creature): Post {
    return this.posts.of(npc);
  }

  allPosts(): Iterable<Post> {
    return this.posts.all();
  }

  /** Call when something that a player could farm or miss has changed, in an NPC's record or in its post's. */
  noteChange(npc: Creature): void {
    if (!npc.isPlayer && npc.present) this.posts.note(this.postOf(npc), npc);
  }

  /** How many of those that `spawn` has made are here. */
  get spawnedCount(): number {
    return this.posts.lasting.size;
  }

  /** Makes an NPC that does not respawn, and goes after `lasts` seconds. Throws if the zone has as many as it may. */
  summon(kind: string, near: Spot, lasts: number, summoner?: Creature): Creature | undefined {
    if (this.posts.summoned.size - this.spawnedCount >= MAX_CREATED_NPCS)
      throw new Error(`a zone may hold ${MAX_CREATED_NPCS} created NPCs`);
    return this.createNear(kind, near, undefined, (post, npc) => {
      if (summoner) this.summons.enlist(npc, summoner);
      this.posts.setTimer(post, this.space.kernel.now + lasts * 1000);
    });
  }

  /** Makes an NPC for a game, which sets its own limit. It stays until it dies or is dismissed. */
  spawn(kind: string, near: Spot, overrides?: Partial<Traits>): Creature | undefined {
    return this.createNear(kind, near, overrides, (post) => this.posts.lasting.add(post));
  }

  /** Takes an NPC out of the zone with no death. */
  dismiss(npc: Creature): void {
    if (!npc.present || npc.isPlayer) return;
    this.dismissing.emit(npc);
    this.space.kernel.events.emit("despawned", npc, {});
    this.population.remove(npc);
  }

  save() {
    return { posts: this.posts.save(), counts: this.counts, summons: this.summons.saved.save() };
  }

  restore({ posts, counts, summons }: Saved<Spawner>): void {
    this.posts.restore(posts as never);
    for (const [kind, count] of counts) this.counts.set(kind, count);
    this.summons.saved.restore(summons as never);
  }

  /** Dismisses those of a snapshot whose kind the content no longer has. */
  dismissUnknown(): void {
    for (const npc of this.population.npcs.values()) if (!this.content.npcs.has(npc.kind)) this.dismiss(npc);
  }

  /** Puts a post's saved NPC in the zone. */
  private revive(post: Post): void {
    const record = post.record!;
    const kind = this.content.renames.idOf("npcs", kindIn(record));
    const traits = this.content.npcs.get(kind);
    if (!traits) {
      this.abolish(post);
      return;
    }
    const npc = this.population.rebuild(kind === kindIn(record) ? record : { ...record, renamedTo: kind }, traits);
    npc.updateRegeneration(this.space.kernel.now);
    this.posts.assign(post, npc);
    this.population.add(npc, this.isCutOff(npc) ? npc.home.tile : npc.tile);
  }

  /** Ends a post. Its NPC leaves behind what it was given, even one that was never put back. */
  private abolish(post: Post): void {
    const { npc, record } = post;
    this.posts.remove(post);
    if (npc) this.dismiss(npc);
    if (!record) return;
    const blank = this.content.features.schemas.npc.parse({ name: kindIn(record) });
    this.dismissing.emit(this.population.rebuild(record, blank, { prepare() {} }));
  }

  private onDue(post: Post): void {
    const { spawn, npc } = post;
    const { now } = this.space.kernel;
    // Until `populate` has run, a saved spawn may be one that the content has lost.
    if (spawn?.count === 0) this.posts.setTimer(post, now + TICK_MS);
    else if (spawn) {
      if (!("tile" in spawn.where)) post.home = this.homesFor(spawn)();
      this.fill(post as Slot);
    } else if (!npc) this.abolish(post);
    else if (npc.holds.length > 0) this.posts.setTimer(post, now + RETRY_MS);
    else this.dismiss(npc);
  }

  private reassign(slot: Slot, spawn: Spawn, nextHome: () => Spot): void {
    const { npc, record, spawn: old } = slot;
    const [hasMoved, hasNewRoute] = [!isSamePlace(old, spawn), !isSameRoute(old, spawn)];
    const hasNewDelay = old.respawn !== spawn.respawn;
    slot.spawn = spawn;
    if (hasMoved) slot.home = nextHome();
    if (slot.hasChanged && (hasMoved || hasNewRoute || hasNewDelay)) this.posts.note(slot);
    if (record) {
      const { x, y } = slot.home;
      if (hasMoved) slot.record = { ...record, at: [x, y], home: [x, y] };
      this.revive(slot);
    } else if (!npc) {
      // An edit to its file may have let one come back that was gone for good.
      if (hasNewDelay || !slot.timer?.isPending) this.awaitReturn(slot, this.content.npcs.get(spawn.npc)!, 0);
    } else if (hasMoved || hasNewRoute) {
      if (hasMoved) npc.home = slot.home;
      if (this.isCutOff(npc)) this.population.teleport(npc, npc.home.tile);
      this.reassigned.emit(npc);
    }
  }

  private homesFor({ npc, where }: Spawn): () => Spot {
    return homesFor(this.space, where, this.content.npcs.get(npc)!);
  }

  private isCutOff(npc: Creature): boolean {
    return !this.space.terrain.passableBy(npc).areJoined(npc.tile, npc.home.tile);
  }

  private replace(npc: Creature): void {
    const post = this.posts.vacate(npc);
    // One that is dismissed as it appears must not come back within the same tick.
    if (post?.spawn) this.awaitReturn(post as Slot, npc.traits, npc.dead ? 0 : RETRY_MS);
    else if (post) this.posts.remove(post);
  }

  private awaitReturn(slot: Slot, { shouldRespawn }: Traits, soonest: number): void {
    const delay = slot.spawn.respawn ?? (shouldRespawn && this.rules.respawn);
    if (delay === false && !slot.timer?.isPending) return;
    slot.timer?.cancel();
    if (delay !== false) this.posts.setTimer(slot, this.space.kernel.now + Math.max(delay * 1000, soonest));
    this.posts.note(slot);
  }

  private fill(slot: Slot): void {
    const { terrain, kernel } = this.space;
    const traits = this.content.npcs.get(slot.spawn.npc)!;
    const open = terrain.passableBy(traits).openNear(slot.home);
    // Most NPCs share one object with their post and their spawn.
    const home = open.tile === slot.home.tile && open.y === slot.home.y ? slot.home : open;
    const room = this.space.roomFor(traits, slot.home, NPCS | PLAYERS);
    if (room === undefined) this.posts.setTimer(slot, kernel.now + RETRY_MS);
    else {
      this.posts.assign(slot, this.create(slot.spawn.npc, home));
      this.posts.noteRefilled(slot);
      this.population.add(slot.npc!);
    }
  }

  private createNear(
    kind: string,
    near: Spot,
    overrides: Partial<Traits> | undefined,
    beforeArrival: (post: Post, npc: Creature) => void,
  ): Creature | undefined {
    const home = this.space.roomFor(this.content.npcs.get(kind)!, near, NPCS | PLAYERS);
    if (home === undefined) return undefined;
    const npc = this.create(kind, this.space.terrain.spot(home), overrides);
    const post = this.posts.addSummon(npc);
    beforeArrival(post, npc);
    this.posts.note(post, npc.home);
    this.population.add(npc);
    return npc;
  }

  private create(kind: string, home: Spot, overrides?: Partial<Traits>): Creature {
    const number = (this.counts.get(kind) ?? 0) + 1;
    this.counts.set(kind, number);
    const base = this.content.npcs.get(kind)!;
    // It has them from the first, so that its `setup` finds them.
    const npc = this.population.create(`${kind}#${number}`, false, overrides ? { ...base, ...overrides } : base, home);
    if (overrides) Object.assign(npc, { baseTraits: base, overrides: { ...overrides, ...npc.overrides } });
    return npc;
  }
}
