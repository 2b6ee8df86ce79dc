import { type MoveOrder, stand } from "../../core/behaviours/activity.js";
import type { Mind } from "../../core/behaviours/mind.js";
import { LONGEST_WALK_MS } from "../../core/behaviours/steps.js";
import type { Creature } from "../../core/creatures/creature.js";
import { Alarm } from "../../core/scheduler.js";
import type { Spot } from "../../core/space/geometry.js";
import { Journey } from "../../core/space/journey.js";
import type { Stage } from "../scripts/stage.js";
import type { Act, Wait } from "../scripts/word.js";

/** For how long an NPC that has arrived stays with its script while another waits for it. */
const STAY_MS = 10_000;
const REVIEW_MS = 500;

/** `[x, y, zone]` is what a saved debt holds. */
export function teleportTo(stage: Stage, creature: Creature, where: string | readonly [number, number, string?]): void {
  const [x, y, zone] = typeof where === "string" ? [] : where;
  const to =
    zone !== undefined && zone !== stage.id
      ? { zone, spot: { x: x!, y: y!, tile: -1 } }
      : stage.locator.locate(typeof where === "string" ? where : [x!, y!]);
  if (!creature.present || creature.possessing !== undefined) return;
  if (to.zone !== stage.id) {
    if (!creature.isPlayer) throw new Error(`${creature.id} cannot leave its zone for ${to.zone}`);
    // Later in the tick, so that the actions that follow still find the player.
    stage.kernel.scheduler.after(0, () => creature.present && stage.players.send(creature, to.zone, to.spot));
    return;
  }
  stage.moveOrders.set(creature, undefined);
  stage.doors.callOff(creature);
  if (!creature.isPlayer) {
    stage.fights.withdraw(creature);
    creature.home = to.spot;
    creature.retreating = false;
  }
  stage.population.teleport(creature, to.spot.tile);
  if (!creature.hosting) stage.kernel.events.emit("teleported", creature, { x: creature.x, y: creature.y });
  stage.minds.of(creature)?.finish();
}

/** The scripts that want one NPC, in turn. The first has it. */
interface Turn {
  readonly script: object;
  order: MoveOrder;
  arrivedAt?: number;
}

const queues = new WeakMap<Creature, Turn[]>();

/** Sends the performer walking, and waits. An NPC then stays until the script ends, so it does not turn for home. */
export function walkFor(act: Act, to: Spot): Wait | undefined {
  const { stage, performer } = act;
  const { walks, moveOrders, minds, space, kernel } = stage;
  if (!performer.present) throw new Error(`${performer.id} is not there to walk`);
  // Worked out each time, because the map may be reloaded on the way.
  const goal = () => space.terrain.spotAt(to.x, to.y);
  const hasWay = () => space.terrain.isOpen(to.x, to.y) && space.terrain.areJoined(performer.tile, goal().tile);
  const noWay = `${performer.id} has no way to ${to.x}, ${to.y}`;
  if (!hasWay()) throw new Error(noWay);
  return (resume, fail) => {
    let deadline = kernel.now + LONGEST_WALK_MS;
    let state: "walking" | "arrived" | "dropped" = "walking";
    const finish = (how: typeof state) => {
      if (state !== "walking") return;
      state = how;
      if (turn && how === "arrived") turn.arrivedAt = kernel.now;
      if (review.isPending) kernel.scheduler.schedule(review, kernel.now);
    };
    const order: MoveOrder = () =>
      state === "walking" && hasWay()
        ? new Journey(walks, performer, { to: goal(), onEnd: () => finish("arrived") })
        : stand();
    order.onDropped = () => finish("dropped");
    const review = new Alarm(() => {
      if (state === "arrived") resume();
      else if (!performer.present || performer.dead) fail(`${performer.id} died or went before it got there`, true);
      else if (!hasWay()) fail(noWay);
      else if (state === "dropped") fail(`${performer.id} went another way`, true);
      else {
        if (turn && !takeTurn(minds.of(performer)!, turn, kernel.now)) deadline = kernel.now + LONGEST_WALK_MS;
        if (kernel.now < deadline) kernel.scheduler.schedule(review, kernel.now + REVIEW_MS);
        else fail(`${performer.id} was held up for a minute on its way to ${to.x}, ${to.y}`);
      }
    });
    const mind = minds.of(performer);
    const turn = mind && joinQueue(mind, act, order);
    kernel.scheduler.schedule(review, kernel.now + REVIEW_MS);
    if (turn) takeTurn(mind, turn, kernel.now);
    else moveOrders.set(performer, order);
    return () => review.cancel();
  };
}

/** A script that has the NPC already keeps its place. */
function joinQueue(mind: Mind, { run, atEnd }: Act, order: MoveOrder): Turn {
  const queue = queues.get(mind.npc) ?? [];
  queues.set(mind.npc, queue);
  const turn = queue.find(({ script }) => script === run);
  if (turn) {
    if (mind.scriptOrder === turn.order) mind.setScriptOrder(order);
    return Object.assign(turn, { order, arrivedAt: undefined });
  }
  const added: Turn = { script: run, order };
  queue.push(added);
  atEnd(() => {
    if (queue.includes(added)) queue.splice(queue.indexOf(added), 1);
    if (mind.scriptOrder === added.order) mind.setScriptOrder(queue[0]?.order);
  });
  return added;
}

/** Gives the NPC this turn's order if it is due, and says whether it has it. */
function takeTurn(mind: Mind, turn: Turn, now: number): boolean {
  const queue = queues.get(mind.npc)!;
  const first = queue[0]!;
  if (first !== turn && now >= (first.arrivedAt ?? now) + STAY_MS) queue.shift();
  if (queue[0] === turn && mind.scriptOrder !== turn.order) mind.setScriptOrder(turn.order);
  return queue[0] === turn;
}
