import type { Creature, Identity } from "../body/creature.js";
import type { Kernel } from "../kernel/kernel.js";
import { DONE, type Outcome, refuse } from "../kernel/outcome.js";
import type { Timer } from "../kernel/scheduler.js";
import { Signal } from "../kernel/signal.js";
import { type Parsed, seconds } from "../kernel/vocabulary.js";
import type { Spot } from "../space/geometry.js";
import { SpatialIndex } from "../space/spatial-index.js";
import type { Terrain } from "../space/terrain.js";
import { Bag, MAX_BAG_ITEMS } from "./bag.js";
import type { Item } from "./item.js";

/** Goods outlast their body. When a zone has more heaps of them than this, the oldest unclaimed loot goes. */
const MAX_HEAPS = 1000;

/** In seconds. */
const LONGEST_UNFOUND = 3600;

export const bodyRules = {
  lootRights: seconds.default(30).describe("For how long only those who hurt a creature may take its loot."),
  bodyLasts: seconds.default(60).describe("For how long a body lies. What nobody took stays, as a heap."),
};

export interface Body extends Spot {
  readonly id: string;
  readonly name: string;
  /** The words by which a command can name it. */
  readonly names: readonly string[];
  readonly sprite?: string;
  readonly goods: Bag;
  readonly owners: ReadonlySet<Identity>;
  readonly ownedUntil: number;
  decayed: boolean;
}

/** The dead, the loot that lies with them, and heaps of what was left or put down. */
export class Bodies {
  readonly byId = new Map<string, Body>();
  index: SpatialIndex<Body>;
  /** A body appeared, was looted, decayed or went. */
  readonly changed = new Signal<Body>();
  readonly taken = new Signal<{ receiver: Creature; item: Item }>();
  private readonly heaps = new Set<Body>();
  private readonly laid = new WeakMap<Creature, Body>();
  private readonly decays = new WeakMap<Body, Timer>();
  private readonly unfound = new WeakSet<Body>();
  private heapsMade = 0;

  constructor(
    private readonly kernel: Kernel,
    terrain: Terrain,
    private readonly rules: Parsed<typeof bodyRules>,
  ) {
    this.index = new SpatialIndex(terrain, 4);
  }

  lay(npc: Creature, goods: Bag, owners: ReadonlySet<Identity>): void {
    const { x, y, tile, name, traits } = npc;
    // A person may die again while their last remains still lie.
    const id = this.byId.has(`body:${npc.id}`) ? `body:${npc.id}:${++this.heapsMade}` : `body:${npc.id}`;
    const names = [id, npc.id, npc.kind, name, ...traits.id, "body", "corpse", "loot"];
    const ownedUntil = this.kernel.now + (owners.size > 0 ? this.rules.lootRights * 1000 : 0);
    const body = this.add({
      id,
      x,
      y,
      tile,
      name,
      names,
      sprite: traits.sprite,
      goods,
      owners,
      ownedUntil,
      decayed: false,
    });
    this.announceDrops(npc, goods.select(), goods);
    this.laid.set(npc, body);
    this.decayIn(body, this.rules.bodyLasts);
  }

  /** The body of a dead NPC, until it has decayed. */
  of(npc: Creature): Body | undefined {
    const body = this.laid.get(npc);
    return body?.decayed ? undefined : body;
  }

  keep(body: Body, lasts: number | "untilFound" | undefined): void {
    if (lasts === "untilFound") this.unfound.add(body);
    if (lasts !== undefined) this.decayIn(body, lasts === "untilFound" ? LONGEST_UNFOUND : lasts);
  }

  /** One that was waiting to be found lies for the usual time from now. */
  noteFound(body: Body): void {
    if (this.unfound.delete(body)) this.decayIn(body, this.rules.bodyLasts);
  }

  move(body: Body, { x, y, tile }: Spot): void {
    this.index.remove(body);
    this.add(Object.assign(body, { x, y, tile }));
  }

  /** What nobody took stays, as a heap. */
  decay(body: Body): void {
    if (body.decayed) return;
    this.kernel.events.emit("decayed", body, {});
    this.turnToHeap(body);
  }

  /** Puts down one item or kind of coin, or `all`, for anyone to take. */
  putDown(owner: Creature, bag: Bag, what: string): Outcome {
    const chosen = bag.select(what);
    if (chosen.items.length + chosen.coins.length === 0) return refuse("not-found", `You have no "${what}".`);
    if (!this.heapWithRoomAt(owner) && this.heaps.size >= MAX_HEAPS && !this.oldestUnclaimed())
      return refuse("blocked", "There are too many heaps here. Put it on one of them.");
    this.announceDrops(owner, chosen, bag);
    this.leave(owner, bag, chosen);
    return DONE;
  }

  /** Moves goods from a bag to a heap on a tile. */
  leave({ x, y, tile }: Spot, bag: Bag, { items, coins } = bag.select()): void {
    const id = `heap:${++this.heapsMade}`;
    const unowned = { owners: new Set<Identity>(), ownedUntil: 0 };
    const heap =
      this.heapWithRoomAt({ x, y, tile }) ??
      this.add({
        id,
        x,
        y,
        tile,
        name: "heap",
        names: [id, "heap", "loot"],
        goods: new Bag(),
        decayed: true,
        ...unowned,
      });
    for (const item of items) bag.moveItem(item, heap.goods);
    for (const coin of coins) bag.moveCoins(coin, heap.goods);
    this.turnToHeap(heap);
  }

  destroy(body: Body, item: Item): void {
    body.goods.items.delete(item);
    this.settle(body);
  }

  /** Takes all of a body's goods out of the world. */
  empty(body: Body): void {
    body.goods.items.clear();
    body.goods.coins.clear();
    this.settle(body);
  }

  /** Moves everything onto a changed map. */
  reshape(terrain: Terrain): void {
    this.index = new SpatialIndex(terrain, 4);
    for (const body of [...this.byId.values()]) this.add(Object.assign(body, terrain.openNear(body)));
  }

  mayTake(taker: Creature, body: Body): boolean {
    return this.kernel.now >= body.ownedUntil || body.owners.has(taker.identity);
  }

  /** Takes everything that fits, or the one item or kind of coin that `what` names. */
  take(taker: Creature, bag: Bag, capacity: number, body: Body, what?: string): Outcome {
    const { items, coins } = body.goods.select(what);
    if (items.length + coins.length === 0) return refuse("gone", what ? "It is gone." : "There is nothing left.");
    if (!this.mayTake(taker, body)) {
      const wait = Math.ceil((body.ownedUntil - this.kernel.now) / 1000);
      return refuse("not-yours", `That belongs to those who fought for it, for ${wait} more seconds.`);
    }
    const { events } = this.kernel;
    let outcome = DONE;
    for (const item of items) {
      const obstacle = bag.obstacleTo(item, capacity);
      outcome = obstacle ?? outcome;
      if (obstacle) continue;
      body.goods.moveItem(item, bag);
      events.emit("took", taker, { item: item.kind, name: item.definition.name });
      this.taken.emit({ receiver: taker, item });
    }
    for (const coin of coins) events.emit("took", taker, { coin, count: body.goods.moveCoins(coin, bag) });
    this.settle(body);
    return outcome;
  }

  private decayIn(body: Body, time: number): void {
    this.decays.get(body)?.cancel();
    this.decays.set(
      body,
      this.kernel.scheduler.after(time * 1000, () => this.decay(body)),
    );
  }

  private announceDrops(who: Creature, { items, coins }: ReturnType<Bag["select"]>, from: Bag): void {
    const { events } = this.kernel;
    for (const { kind, definition } of items) events.emit("dropped", who, { item: kind, name: definition.name });
    for (const coin of coins) events.emit("dropped", who, { coin, count: from.coins.get(coin)! });
  }

  private add(body: Body): Body {
    this.byId.set(body.id, body);
    this.index.add(body);
    this.changed.emit(body);
    return body;
  }

  private turnToHeap(body: Body): void {
    body.decayed = true;
    this.heaps.delete(body);
    this.heaps.add(body);
    this.settle(body);
    while (this.heaps.size > MAX_HEAPS) {
      const oldest = this.oldestUnclaimed();
      if (!oldest) break;
      this.remove(oldest);
    }
  }

  private heapWithRoomAt(spot: Spot): Body | undefined {
    return this.index.near(spot, 0).find(({ id, goods }) => id.startsWith("heap:") && goods.items.size < MAX_BAG_ITEMS);
  }

  /** The oldest heap that holds nothing a player has had, or still has the sole right to. */
  private oldestUnclaimed(): Body | undefined {
    for (const heap of this.heaps) if (!heap.goods.hasBelongings && this.kernel.now >= heap.ownedUntil) return heap;
    return undefined;
  }

  private settle(body: Body): void {
    if (body.decayed && body.goods.isEmpty) this.remove(body);
    else this.changed.emit(body);
  }

  private remove(body: Body): void {
    this.heaps.delete(body);
    this.byId.delete(body.id);
    this.index.remove(body);
    this.changed.emit(body);
  }
}
