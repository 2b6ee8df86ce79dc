import type { Creature, Identity } from "../../core/creatures/creature.js";
import { DONE, type Outcome, refuse } from "../../core/events.js";
import type { Kernel } from "../../core/kernel.js";
import { savable, shared } from "../../core/saving.js";
import { Alarm, type Timer } from "../../core/scheduler.js";
import { Signal } from "../../core/signal.js";
import type { Spot } from "../../core/space/geometry.js";
import { SpatialIndex } from "../../core/space/spatial-index.js";
import type { Terrain } from "../../core/space/terrain.js";
import { type Parsed, seconds } from "../../core/vocabulary.js";
import { Bag, type coinRules, MAX_BAG_ITEMS, MONEY, worthIn } from "./bag.js";
import type { Item } from "./item.js";

interface Heap {
  readonly dropper?: string;
  readonly owners: ReadonlySet<Identity>;
  readonly goods: Bag;
}

export interface Limits {
  heaps: number;
  items: number;
}

/** For what one player has dropped in a zone. It holds a whole bag, even one that gifts have overloaded. */
export const PLAYER_LIMITS: Limits = { heaps: 100, items: 1000 };
/** For everything that players have dropped. Every item in view is sent to a client that joins. */
export const LITTER_LIMITS: Limits = { heaps: 1000, items: 2000 };
/** For loot. It has its own limit, so that dropped items never push it out. */
export const LOOT_LIMITS: Limits = { heaps: 1000, items: 5000 };
/** Among those who have left no more than this, the oldest goes first. */
const ALLOWANCE: Limits = { heaps: 10, items: 20 };

/** Whose limit a heap counts towards: the player who dropped it, or else one who won it. */
const accountOf = ({ dropper, owners }: Heap) => dropper ?? owners.values().next().value;

/** What must go from some heaps, given oldest first. Whoever has left most loses what they have most of. */
function excessIn<T extends Heap>(heaps: readonly T[], limits: Limits): { heap: T; item?: Item }[] {
  const whole = new Set(surplus(heaps, limits.heaps, accountOf, ALLOWANCE.heaps));
  const rest = heaps.filter((heap) => !whole.has(heap));
  const isOver = rest.reduce((total, { goods }) => total + goods.items.size, 0) > limits.items;
  const lying = isOver ? rest.flatMap((heap) => Array.from(heap.goods.items, (item) => ({ heap, item }))) : [];
  const commonestFirst = surplus(lying, 0, ({ item }) => item.kind);
  return [
    ...Array.from(whole, (heap) => ({ heap })),
    ...surplus(commonestFirst, limits.items, ({ heap }) => accountOf(heap), ALLOWANCE.items),
  ];
}

/**
 * What must go for only `room` of some things to be left. The largest group gives first, so none can crowd out another,
 * and otherwise those go that come first. Groups of up to `allowance` count as equal.
 */
export function surplus<T>(things: readonly T[], room: number, groupOf: (thing: T) => unknown, allowance = 0): T[] {
  if (things.length <= room) return [];
  const sizes = new Map<unknown, number>();
  const ranked = things.toReversed().map((thing) => {
    const group = groupOf(thing);
    const size = (sizes.get(group) ?? 0) + 1;
    sizes.set(group, size);
    return { thing, rank: Math.max(size, allowance) };
  });
  ranked.reverse().sort((a, b) => b.rank - a.rank);
  return ranked.slice(0, things.length - room).map(({ thing }) => thing);
}

/** So that a reload which shortens `litterLasts` is soon obeyed. */
const LONGEST_BETWEEN_SWEEPS_MS = 60_000;

/** Dropping and taking a full bag over and over would slow the zone, so picking up takes time beyond a first burst. */
const PICK_UP_MS = 20;
const BURST_MS = 1000 * PICK_UP_MS;

/** In seconds. */
const LONGEST_UNFOUND = 3600;

export const bodyRules = {
  lootRights: seconds.default(30).describe("For how long only those who helped to kill a creature may take its loot."),
  bodyLasts: seconds.default(60).describe("For how long a body lies. What nobody took stays, as a heap."),
  litterLasts: seconds.default(1800).describe("For how long a heap of dropped things lies."),
};

type Goods = ReturnType<Bag["select"]>;

export interface Provenance {
  /** The id of the character who dropped it. */
  readonly dropper?: string;
  /** When it was last added to. Loot, and what a script has placed, has none and is not litter. */
  leftAt?: number;
  /** It comes from a save that had no limits, so it counts towards none and is never trimmed. */
  readonly predatesLimits?: boolean;
}

export interface Body extends Spot, Provenance {
  readonly id: string;
  readonly name: string;
  /** The words by which a command can name it. */
  readonly names: readonly string[];
  readonly sprite?: string;
  readonly goods: Bag;
  readonly owners: ReadonlySet<Identity>;
  readonly ownedUntil: number;
  decayed: boolean;
  /** When it last became a heap or was added to. */
  heapedAt?: number;
  decayTimer?: Timer;
  /** It lies until someone finds it. */
  isUnfound?: boolean;
}

/** What a body has that a mere heap has not. */
export type Remains = Pick<Body, "id" | "name" | "names" | "sprite" | "owners" | "ownedUntil">;

const decay = savable(
  "decay",
  ({ bodies }: { bodies: Bodies }, body: Body) =>
    () =>
      bodies.decay(body),
);

/** The dead, the loot that lies with them, and heaps of what was left or put down. */
export class Bodies {
  readonly byId = new Map<string, Body>();
  index: SpatialIndex<Body>;
  /** A body appeared, was looted, decayed or went. */
  readonly changed = new Signal<Body>();
  readonly taken = new Signal<{ receiver: Creature; item: Item }>();
  /** Oldest first. */
  private readonly heaps = new Set<Body>();
  private readonly laid = new WeakMap<Creature, Body>();
  readonly pickingUpUntil = new WeakMap<Creature, number>();
  private readonly sweep = new Alarm(() => this.clearLitter());
  private heapsMade = 0;

  constructor(
    private readonly kernel: Kernel,
    terrain: Terrain,
    private readonly rules: Parsed<typeof bodyRules & typeof coinRules>,
  ) {
    this.index = new SpatialIndex(terrain, 4);
  }

  lay(npc: Creature, goods: Bag, owners: ReadonlySet<Identity>): void {
    const { name, traits } = npc;
    const names = [npc.id, npc.kind, name, ...traits.id, "body", "corpse", "loot"];
    const ownedUntil = this.kernel.now + (owners.size > 0 ? this.rules.lootRights * 1000 : 0);
    const remains = { id: `body:${npc.id}`, name, names, sprite: traits.sprite, owners, ownedUntil };
    const body = this.make(npc, goods, {}, remains);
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
    if (lasts === "untilFound") body.isUnfound = true;
    if (lasts !== undefined) this.decayIn(body, lasts === "untilFound" ? LONGEST_UNFOUND : lasts);
  }

  /** One that was waiting to be found lies for the usual time from now. */
  noteFound(body: Body): void {
    if (!body.isUnfound) return;
    body.isUnfound = undefined;
    this.decayIn(body, this.rules.bodyLasts);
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

  /** Puts goods down for anyone to take. */
  putDown(owner: Creature, bag: Bag, chosen: Goods): void {
    const { events, now } = this.kernel;
    const dropper = owner.isPlayer ? owner.lastingId : undefined;
    this.announceDrops(owner, chosen, bag);
    const cleared = this.pile(owner, bag, chosen, { dropper, leftAt: now });
    if (dropper !== undefined && cleared.some((heap) => heap.dropper === dropper))
      events.emit("told", owner, { text: "You have left too much lying about here. Some of it is cleared away." });
  }

  /** Moves goods from a bag to a heap on a tile. */
  leave(spot: Spot, bag: Bag, chosen = bag.select()): void {
    this.pile(spot, bag, chosen, { leftAt: bag.hasBelongings ? this.kernel.now : undefined });
  }

  /** Puts back a saved body or heap, whatever the limits. Litter with no date counts from when the zone wakes. */
  restore(spot: Spot, goods: Bag, saved: Provenance & { heapedAt?: number; remains?: Remains }): Body {
    const { dropper, leftAt, heapedAt, remains, predatesLimits } = saved;
    const body = Object.assign(this.make(spot, goods, { dropper, leftAt, predatesLimits }, remains), { heapedAt });
    body.decayed = heapedAt !== undefined || !remains;
    if (body.decayed) this.heaps.add(body);
    if (leftAt !== undefined) this.kernel.scheduler.schedule(this.sweep, this.kernel.now);
    return body;
  }

  /** Call once the saved heaps are back, since they come in any order. */
  sortByAge(): void {
    for (const heap of [...this.heaps].sort((a, b) => (a.heapedAt ?? 0) - (b.heapedAt ?? 0))) {
      this.heaps.delete(heap);
      this.heaps.add(heap);
    }
  }

  decayAt(body: Body, time: number): void {
    body.decayTimer ??= new Alarm(decay({ bodies: this }, body));
    this.kernel.scheduler.schedule(body.decayTimer, time);
  }

  snapshot() {
    const { byId, index, heaps, heapsMade, kernel, sweep } = this;
    const ranks = new Map(Array.from(byId.values(), (body) => [body, index.rankOf(body)]));
    return { ranks, heaps, heapsMade, sweep: kernel.scheduler.dueOf(sweep) };
  }

  resume({ ranks, heaps, heapsMade, sweep }: ReturnType<Bodies["snapshot"]>, terrain: Terrain): void {
    const { restoring, scheduler } = this.kernel;
    for (const body of ranks.keys())
      this.add(restoring?.isMapSame ? body : Object.assign(body, terrain.openNear(body)));
    this.index.sort((body) => ranks.get(body)!);
    for (const heap of heaps) this.heaps.add(heap);
    this.heapsMade = heapsMade;
    scheduler.resume(this.sweep, sweep);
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
    const { events, now } = this.kernel;
    const busyUntil = Math.max(now, this.pickingUpUntil.get(taker) ?? 0);
    const isLitter = body.leftAt !== undefined;
    if (isLitter && busyUntil > now + BURST_MS)
      return refuse("cooldown", `Catch your breath for ${Math.ceil((busyUntil - now - BURST_MS) / 1000)} s.`);
    if (isLitter) this.pickingUpUntil.set(taker, busyUntil + Math.min(items.length, MAX_BAG_ITEMS) * PICK_UP_MS);
    let outcome = DONE;
    for (const item of items) {
      const obstacle = bag.obstacleTo(item, capacity) ?? bag.request([item.kind, 1]);
      outcome = obstacle ?? outcome;
      if (obstacle) continue;
      body.goods.moveItem(item, bag);
      events.emit("took", taker, { item: item.kind, name: item.definition.name });
      this.taken.emit({ receiver: taker, item });
    }
    const refusal = bag.request([MONEY, worthIn(body.goods, coins, this.rules.coinValues)]);
    for (const coin of refusal ? [] : coins)
      events.emit("took", taker, { coin, count: body.goods.moveCoins(coin, bag) });
    this.settle(body);
    return refusal ?? outcome;
  }

  private decayIn(body: Body, time: number): void {
    this.decayAt(body, this.kernel.now + time * 1000);
    this.changed.emit(body);
  }

  private announceDrops(who: Creature, { items, coins }: Goods, from: Bag): void {
    const { events } = this.kernel;
    for (const { kind, definition } of items) events.emit("dropped", who, { item: kind, name: definition.name });
    for (const coin of coins) events.emit("dropped", who, { coin, count: from.coins.get(coin)! });
  }

  private make({ x, y, tile }: Spot, goods: Bag, provenance: Provenance, remains?: Remains): Body {
    let id = remains?.id ?? `heap:${++this.heapsMade}`;
    // A person may die again while their last remains still lie.
    while (this.byId.has(id)) id = `${remains!.id}:${++this.heapsMade}`;
    const looks = remains ?? { name: "heap", names: ["heap", "loot"], owners: new Set<Identity>(), ownedUntil: 0 };
    const names = [id, ...looks.names];
    return this.add(shared({ ...looks, ...provenance, id, names, x, y, tile, goods, decayed: !remains }));
  }

  private add(body: Body): Body {
    this.byId.set(body.id, body);
    this.index.add(body);
    this.changed.emit(body);
    return body;
  }

  /** Each player's drops lie in heaps of their own. It returns the heaps that lost something to make room. */
  private pile(spot: Spot, bag: Bag, { items, coins }: Goods, { dropper, leftAt }: Provenance): Body[] {
    const isAlike = (other: Body) =>
      other.id.startsWith("heap:") &&
      !other.predatesLimits &&
      other.dropper === dropper &&
      other.goods.hasBelongings === bag.hasBelongings &&
      (other.leftAt === undefined) === (leftAt === undefined);
    const heap = this.index.near(spot, 0).find(isAlike) ?? this.make(spot, new Bag(), { dropper });
    for (const item of items) bag.moveItem(item, heap.goods);
    for (const coin of coins) bag.moveCoins(coin, heap.goods);
    if (leftAt !== undefined) heap.leftAt = Math.max(leftAt, heap.leftAt ?? 0);
    return this.turnToHeap(heap);
  }

  private turnToHeap(body: Body): Body[] {
    body.decayed = true;
    body.decayTimer?.cancel();
    body.heapedAt = this.kernel.now;
    this.heaps.delete(body);
    this.heaps.add(body);
    this.settle(body);
    if (!this.heaps.has(body)) return [];
    if (body.leftAt !== undefined && !this.sweep.isPending)
      this.planSweep(this.kernel.now + this.rules.litterLasts * 1000);
    const { dropper, goods } = body;
    return [
      ...(dropper === undefined ? [] : this.trim((heap) => heap.dropper === dropper, PLAYER_LIMITS)),
      ...this.trim(
        (heap) => heap.goods.hasBelongings === goods.hasBelongings,
        goods.hasBelongings ? LITTER_LIMITS : LOOT_LIMITS,
      ),
    ];
  }

  private trim(isCounted: (heap: Body) => boolean, limits: Limits): Body[] {
    const excess = excessIn(
      [...this.heaps].filter((heap) => !heap.predatesLimits && isCounted(heap)),
      limits,
    );
    for (const { heap, item } of excess) {
      if (item) heap.goods.items.delete(item);
      else this.remove(heap);
    }
    const trimmed = [...new Set(excess.map(({ heap }) => heap))];
    for (const heap of trimmed) if (this.heaps.has(heap)) this.settle(heap);
    return trimmed;
  }

  private planSweep(at: number): void {
    const { scheduler, now } = this.kernel;
    scheduler.scheduleQuietly(this.sweep, Math.min(at, now + LONGEST_BETWEEN_SWEEPS_MS));
  }

  /** A bound item is one that somebody cannot do without, so it stays. */
  private clearLitter(): void {
    const { now } = this.kernel;
    let next = Number.POSITIVE_INFINITY;
    for (const heap of this.heaps) {
      if (heap.leftAt === undefined) continue;
      if (heap.leftAt > now) {
        heap.leftAt = now;
        this.changed.emit(heap);
      }
      const due = heap.leftAt + this.rules.litterLasts * 1000;
      if (now < due) {
        next = Math.min(next, due);
        continue;
      }
      const { items, coins } = heap.goods;
      for (const item of items) if (!item.definition.isBound) items.delete(item);
      coins.clear();
      heap.leftAt = undefined;
      this.settle(heap);
    }
    if (Number.isFinite(next)) this.planSweep(next);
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
