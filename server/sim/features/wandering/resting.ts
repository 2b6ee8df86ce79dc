import { z } from "zod";
import type { Creature } from "../../core/creatures/creature.js";
import type { Needs } from "../../core/needs.js";
import { Alarm } from "../../core/scheduler.js";
import { type Box, boxOf, boxOfTiles, grow, type Spot } from "../../core/space/geometry.js";
import { SpatialIndex } from "../../core/space/spatial-index.js";
import { NOTICE_MS } from "../../core/space/wake-ups.js";
import { isWitness } from "../perception/witnessing.js";

export const restingRules = {
  wanderersRest: z
    .boolean()
    .default(true)
    .describe("Whether, in a room, a wanderer stands still while nobody can see it and its steps can set nothing off."),
};

/** A client may be sent the NPCs in view of this many of its player's next steps. */
const STEPS_AHEAD = 20;
/** A walker's outlook moves on once in this many steps, and a hosted player's by squares of this side. */
const STRIDE = 8;
const SQUARE = 4;
/** One that roams further never rests, or every search for those who do would have to cover its area. */
const WIDEST_RANGE = 32;
/** New content is checked against those who rest in slices, so that a large zone does not stall. */
const REVIEWED_AT_ONCE = 5000;
const REVIEW_GAP_MS = 100;

/** The tiles from which someone sees, or soon will. One who has left has none. */
export interface Outlook {
  box: Box | undefined;
}

interface PlayerOutlook extends Outlook {
  /** Wakes those in view, once whatever moved the player has finished. */
  readonly waking: Alarm;
}

/** While it rests, its spot is the middle of its area. */
export interface Wanderer extends Spot {
  readonly npc: Creature;
  /** How far it goes from there, on each axis. */
  readonly range: number;
  /** Who last saw it, and most likely still does. */
  seenFrom: Outlook | undefined;
  /** Carries on as if it had never stopped. */
  wake(isInView: boolean): void;
  /** Begins a new wait, where it is. */
  restart(): void;
}

const covers = (a: Box, b: Box) => a.left <= b.left && a.top <= b.top && a.right >= b.right && a.bottom >= b.bottom;

/** Whether any tile of a wanderer's area is within `radius` of a box. */
function isInView(box: Box | undefined, { x, y, range, npc }: Wanderer, radius: number): boolean {
  if (!box) return false;
  const after = range + npc.size - 1;
  const across = Math.max(0, box.left - x - after, x - range - box.right);
  const down = Math.max(0, box.top - y - after, y - range - box.bottom);
  return across * across + down * down <= radius * radius;
}

/** Keeps the wanderers that nobody can see, which have no timer, and wakes each before it is seen or looked for. */
export class Resting {
  /** Each says whether an NPC's steps may set something off with no player in sight. */
  readonly exemptions: ((npc: Creature) => boolean)[];
  private isOn = false;
  private readonly byNpc = new Map<Creature, Wanderer>();
  private index: SpatialIndex<Wanderer> | undefined = undefined;
  /** How far any body that has rested here could reach from the middle of its area. */
  private widest = 0;
  private readonly players = new Map<Creature, PlayerOutlook>();
  private readonly spectators = new Map<string, Outlook>();
  private unreviewed: Wanderer[] | undefined = undefined;
  private readonly reviewing = new Alarm(() => this.review());

  constructor(private readonly zone: Needs<"wandering">) {
    const { space, walks, minds, pursuits, sight, locator, scripts, inventories } = zone;
    this.exemptions = [
      (npc) => npc.faction !== undefined || npc.lastingId !== undefined || isWitness(npc, zone.content),
      (npc) => npc.isWatchful && sight.rangeOf(npc) > zone.view,
      (npc) => pursuits.involves(npc) || minds.of(npc)!.hasCustomDecisions,
      (npc) => locator.ownersOf(npc).length > 0 || scripts.valuesOf("arrival").includes(npc.kind),
    ];
    space.looked.on((box) => this.wakeEach(this.around(box, 0), false));
    walks.changed.on((npc) => this.byNpc.size > 0 && this.take(npc)?.restart());
    pursuits.began.on((target) => this.take(target)?.restart());
    inventories.received.on(({ receiver }) => this.reviewOne(receiver));
    zone.reshaped.on(() => {
      this.index = undefined;
    });
  }

  /** Lets wanderers rest from now on. It is for a host that shows its clients only what is in their views. */
  allow(): void {
    const { space, walks, population } = this.zone;
    this.isOn = true;
    // A fast walker would get beyond their outlook while the host slept.
    walks.wakeUps.noticeChecks.push(({ speed }) => speed * NOTICE_MS > STEPS_AHEAD * 1000);
    walks.changed.on((player) => player.isPlayer && this.follow(player));
    space.moved.on((player) => {
      if (!player.isPlayer) return;
      const { walk } = player;
      if (!walk || walk.taken % STRIDE === 1 || walk.taken === walk.path.length) this.follow(player);
    });
    population.gone.on((player) => {
      const outlook = player.isPlayer && !player.present && this.players.get(player);
      if (!outlook) return;
      outlook.box = undefined;
      outlook.waking.cancel();
      this.players.delete(player);
    });
  }

  /** Says where a client with no player looks from, or with no spot that it has stopped. */
  watchFrom(id: string, spot: Spot | undefined): void {
    const outlook = this.spectators.get(id) ?? { box: undefined };
    outlook.box = spot && boxOf(spot);
    if (!outlook.box) this.spectators.delete(id);
    else {
      this.spectators.set(id, outlook);
      this.wakeInViewOf(outlook.box);
    }
  }

  mayRest(wanderer: Wanderer): boolean {
    if (!this.isOn || isInView(wanderer.seenFrom?.box, wanderer, this.zone.view)) return false;
    wanderer.seenFrom = this.outlookOn(wanderer);
    return !wanderer.seenFrom && !this.isExempt(wanderer);
  }

  add(wanderer: Wanderer): void {
    const { npc, range } = wanderer;
    this.byNpc.set(npc, wanderer);
    this.index ??= new SpatialIndex(this.zone.space.terrain, 3);
    this.index.add(wanderer);
    this.widest = Math.max(this.widest, range + npc.size - 1);
    // The content may have been edited since, and this host may not allow resting.
    if (this.zone.kernel.restoring) this.reviewSoon();
  }

  /** Ends an NPC's rest, if it has one, and leaves it with nothing to do. */
  take(npc: Creature): Wanderer | undefined {
    const wanderer = this.byNpc.get(npc);
    if (!wanderer) return undefined;
    this.byNpc.delete(npc);
    this.index!.remove(wanderer);
    return wanderer;
  }

  /** Call when an NPC has changed. */
  reviewOne(npc: Creature): void {
    const wanderer = this.byNpc.get(npc);
    if (wanderer && (wanderer.tile !== npc.home.tile || this.isExempt(wanderer))) this.take(npc)!.restart();
  }

  /** Call when the content has changed. */
  reviewSoon(): void {
    const { kernel } = this.zone;
    this.unreviewed = undefined;
    if (this.byNpc.size > 0) kernel.scheduler.schedule(this.reviewing, kernel.now);
  }

  private review(): void {
    for (const player of this.zone.population.players.values()) this.wakeInViewOf(this.boxFor(player));
    for (const { box } of this.spectators.values()) this.wakeInViewOf(box!);
    const { kernel } = this.zone;
    this.unreviewed ??= [...this.byNpc.values()];
    const slice = this.unreviewed.splice(-REVIEWED_AT_ONCE);
    if (this.unreviewed.length > 0) kernel.scheduler.schedule(this.reviewing, kernel.now + REVIEW_GAP_MS);
    const exempt = slice.filter((each) => this.byNpc.has(each.npc) && (!this.isOn || this.isExempt(each)));
    this.wakeEach(exempt, false);
  }

  private isExempt({ npc, range }: Wanderer): boolean {
    const { rules, kernel } = this.zone;
    if (!rules.wanderersRest || range > WIDEST_RANGE || kernel.events.isHeard("walked")) return true;
    return this.exemptions.some((isExempt) => isExempt(npc));
  }

  private outlookOn(wanderer: Wanderer): Outlook | undefined {
    const { space, view } = this.zone;
    const ahead = (space.terrain.diagonals ? Math.SQRT2 : 1) * (STEPS_AHEAD + STRIDE);
    const reach = view + Math.SQRT2 * (wanderer.range + wanderer.npc.size) + ahead;
    for (const player of space.players.near(wanderer, Math.ceil(reach))) {
      const outlook = this.outlookOf(player);
      if (isInView(outlook.box, wanderer, view)) return outlook;
    }
    for (const outlook of this.spectators.values()) if (isInView(outlook.box, wanderer, view)) return outlook;
    return undefined;
  }

  /** It depends only on the player and their walk, so a snapshot need not hold it. */
  private boxFor(player: Creature): Box {
    const { walk, x, y } = player;
    if (player.hosting) return boxOf({ x: x - (x % SQUARE), y: y - (y % SQUARE), size: SQUARE });
    if (!walk || walk.taken === walk.path.length) return boxOf(player);
    const from = walk.taken === 0 ? 0 : walk.taken - 1 - ((walk.taken - 1) % STRIDE);
    const tiles = walk.path.slice(from, from + STRIDE + STEPS_AHEAD);
    if (walk.taken === 0) tiles.push(player.tile);
    return boxOfTiles(tiles, this.zone.space.terrain.width);
  }

  private outlookOf(player: Creature): PlayerOutlook {
    const known = this.players.get(player);
    if (known) return known;
    const { kernel } = this.zone;
    const outlook: PlayerOutlook = {
      box: this.boxFor(player),
      waking: new Alarm(() => this.wakeInViewOf(outlook.box!)),
    };
    this.players.set(player, outlook);
    kernel.scheduler.scheduleQuietly(outlook.waking, kernel.now);
    return outlook;
  }

  private follow(player: Creature): void {
    if (!player.present) return;
    const { kernel } = this.zone;
    const outlook = this.outlookOf(player);
    const box = this.boxFor(player);
    if (!covers(outlook.box!, box)) kernel.scheduler.scheduleQuietly(outlook.waking, kernel.now);
    outlook.box = box;
  }

  private around(box: Box, radius: number): Wanderer[] {
    if (this.byNpc.size === 0) return [];
    return this.index!.within(grow(box, radius + this.widest)).filter((wanderer) => isInView(box, wanderer, radius));
  }

  private wakeInViewOf(box: Box): void {
    this.wakeEach(this.around(box, this.zone.view), true);
  }

  /** In an order that is the same after a snapshot. Waking one may end another's rest. */
  private wakeEach(wanderers: Wanderer[], isSeen: boolean): void {
    wanderers.sort((a, b) => a.tile - b.tile || (a.npc.id < b.npc.id ? -1 : 1));
    for (const { npc } of wanderers) this.take(npc)?.wake(isSeen);
  }
}
