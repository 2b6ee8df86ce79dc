import { type MoveOrder, stand } from "../../core/behaviours/activity.js";
import { walkHome } from "../../core/behaviours/delayed-walks.js";
import { type Behaviour, fixedScore } from "../../core/behaviours/mind.js";
import { leaveQueue, type Turn } from "../../core/behaviours/turns.js";
import type { Creature } from "../../core/creatures/creature.js";
import type { Point } from "../../core/events.js";
import type { Needs, Services } from "../../core/needs.js";
import { type Saved, savable, shared } from "../../core/saving.js";
import { Countdown, type Due, TICK_MS } from "../../core/scheduler.js";
import { contains, type Spot } from "../../core/space/geometry.js";
import { Journey } from "../../core/space/journey.js";
import { teleportTo } from "../movement/scripted-moves.js";
import { STUCK_MS } from "./attention.js";

export type MoveFailure = "unreachable" | "blocked" | "replaced" | "cancelled" | "interrupted" | "died" | "gone";

export interface Manner {
  /** It has arrived once it is this many tiles from its goal, and can see it. */
  reach: number;
  /** Fights, dialogs and scripts come first. */
  isInterruptible: boolean;
}

interface Order extends Manner {
  readonly number: number;
  readonly npc: Creature;
  /** No spot, because the map may change on the way. */
  readonly to: Point;
}

/** Where an NPC would stand to be on a tile, if it has a way there. */
const goalAt = ({ space }: Needs<"steering">, npc: Creature, [x, y]: Point) =>
  contains(space.terrain.bounds, x, y) ? space.goalFor(npc, space.terrain.spotAt(x, y), 0) : undefined;

const walkOf = savable("ordered walk", (zone: Services<"steering">, order: Order): MoveOrder => {
  const { npc, to, reach } = order;
  const { kernel, walks, space, orders } = zone;
  const walk: MoveOrder = (_, saved?: [check: Due, journey?: Saved<Journey<Creature>>]) => {
    const giveUp = () => orders.end(order, goalAt(zone, npc, to) ? "blocked" : "unreachable");
    const plan = {
      to: space.terrain.spotAt(...to),
      reach,
      onEnd: (ok: boolean) => (ok ? orders.end(order) : giveUp()),
    };
    const journey = goalAt(zone, npc, to) ? new Journey(walks, npc, plan, saved?.[1]) : undefined;
    const check = new Countdown(() => {
      if (!journey || kernel.now >= npc.readyAt + STUCK_MS) giveUp();
      else kernel.scheduler.schedule(check, npc.readyAt + STUCK_MS);
    });
    if (saved) kernel.scheduler.resume(check, saved[0]);
    else kernel.scheduler.schedule(check, kernel.now + (journey ? STUCK_MS : 0));
    return {
      save: () => [kernel.scheduler.dueOf(check), journey?.save()],
      stop() {
        check.cancel();
        journey?.stop();
      },
    };
  };
  // Whatever has dropped it finishes first.
  const onDropped = () => void kernel.scheduler.after(0, () => orders.end(order, "interrupted"));
  return Object.assign(walk, { onDropped });
});

const report = savable(
  "order ends",
  ({ kernel: { events } }: Needs<"steering">, id: string, order: number, reason?: MoveFailure) =>
    () =>
      reason ? events.emit("moveFailed", { id }, { order, reason }) : events.emit("arrived", { id }, { order }),
);

/** Where a game has sent NPCs. One stands where its order ends, which is its home until it is released. */
export class Orders {
  private readonly underWay = new Map<Creature, Turn & { script: Order }>();
  /** For each NPC that has had an order, the home that it goes back to. */
  private readonly homes = new Map<Creature, Point>();
  private count = 0;

  constructor(private readonly zone: Needs<"steering", "attention">) {
    zone.population.gone.on((npc) => {
      this.fail(npc, npc.dead ? "died" : "gone");
      this.homes.delete(npc);
    });
    zone.attention.jammed.on((npc) => this.fail(npc, "blocked"));
  }

  isUnderWay(npc: Creature): boolean {
    return this.underWay.has(npc);
  }

  isHeld(npc: Creature): boolean {
    return this.homes.has(npc);
  }

  /** Gives the order's number. With no way there it gives nothing, and changes nothing. */
  send(npc: Creature, { x, y }: Spot, manner: Manner): number | undefined {
    const { minds, walkQueues, population, attention } = this.zone;
    if (!goalAt(this.zone, npc, [x, y])) return undefined;
    const mind = minds.of(npc)!;
    const order = shared<Order>({ ...manner, number: ++this.count, npc, to: [x, y] });
    const turn = shared({ script: order, order: walkOf(this.zone.whole(), order) });
    mind.withoutDeciding(() => {
      this.fail(npc, "replaced");
      if (!this.homes.has(npc)) this.homes.set(npc, [npc.home.x, npc.home.y]);
      this.underWay.set(npc, turn);
      npc.retreating = false;
      mind.replaceOrder(order.isInterruptible ? turn.order : undefined);
      if (!order.isInterruptible) {
        // Scripts that want it walk it in turn, and wait while it has this order.
        walkQueues.set(npc, [turn, ...(walkQueues.get(npc) ?? [])]);
        mind.setScriptOrder(turn.order);
      }
      mind.finish();
      population.changed.emit(npc);
    });
    attention.keepOn(npc);
    return order.number;
  }

  /** The one way in which an order ends. With no `failure`, the NPC has arrived. */
  end(order: Order, failure?: MoveFailure): void {
    const { minds, kernel, space, attention, walkQueues } = this.zone;
    const { npc } = order;
    const turn = this.underWay.get(npc);
    if (turn?.script !== order) return;
    this.underWay.delete(npc);
    // Word comes in a later tick, so that a listener which gives the next order cannot stop the clock.
    const delay = Math.max(TICK_MS, failure ? 0 : npc.readyAt - kernel.now);
    attention.keepUntil(kernel.scheduler.after(delay, report(this.zone, npc.id, order.number, failure)).dueAt!);
    const mind = npc.present ? minds.of(npc) : undefined;
    if (!mind) leaveQueue(walkQueues, npc, undefined, turn);
    mind?.withoutDeciding(() => {
      if (mind.order === turn.order) mind.runMoveOrder(undefined);
      leaveQueue(walkQueues, npc, mind, turn);
      this.rehome(npc, space.terrain.spot(npc.tile));
    });
  }

  /** Has an NPC go back to its home and its habits. */
  release(npc: Creature): void {
    this.fail(npc, "cancelled");
    const home = this.homes.get(npc);
    if (!home) return;
    this.homes.delete(npc);
    this.rehome(npc, goalAt(this.zone, npc, home) ?? npc.home);
  }

  /** Says whether it has a way there. An order that is under way comes first. */
  setHome(npc: Creature, home: Spot): boolean {
    if (!goalAt(this.zone, npc, [home.x, home.y])) return false;
    this.homes.set(npc, [home.x, home.y]);
    if (!this.isUnderWay(npc)) this.release(npc);
    return true;
  }

  /** Says whether it can stand there. */
  teleport(npc: Creature, to: Spot): boolean {
    const { space } = this.zone;
    const room = space.terrain.stops({ size: 1, moves: npc.moves }, to.tile) ? undefined : space.roomFor(npc, to, 0);
    if (room === undefined) return false;
    const { x, y } = space.terrain.spot(room);
    this.fail(npc, "replaced");
    this.homes.delete(npc);
    teleportTo(this.zone.whole(), npc, [x, y]);
    // Otherwise the end of a fight that it was in would put it back.
    if (npc.present) this.rehome(npc, space.terrain.spot(npc.tile));
    return true;
  }

  save() {
    return { underWay: this.underWay, homes: this.homes, count: this.count };
  }

  restore({ underWay, homes, count }: Saved<Orders>): void {
    for (const [npc, turn] of underWay) this.underWay.set(npc, turn);
    for (const [npc, home] of homes) this.homes.set(npc, home);
    this.count = count;
  }

  private fail(npc: Creature, failure: MoveFailure): void {
    const turn = this.underWay.get(npc);
    if (turn) this.end(turn.script, failure);
  }

  private rehome(npc: Creature, home: Spot): void {
    const { spawner, attention } = this.zone;
    npc.home = home;
    spawner.noteChange(npc);
    spawner.reassigned.emit(npc);
    attention.keepOn(npc);
  }
}

/** In place of wandering, patrolling, following or a routine. After a fight or a push, it walks back. */
export const stay: Behaviour = {
  name: "stay as ordered",
  scores: fixedScore(28),
  condition: ({ npc, zone }) => zone.orders.isHeld(npc),
  start(mind, saved) {
    const { npc } = mind;
    const isThere = () => npc.tile === npc.home.tile;
    if (isThere() && !saved) return { ...stand(), update: () => isThere() || mind.finish() };
    return walkHome(mind, saved);
  },
};
