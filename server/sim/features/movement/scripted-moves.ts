import { type MoveOrder, stand } from "../../core/behaviours/activity.js";
import type { Mind } from "../../core/behaviours/mind.js";
import { LONGEST_WALK_MS } from "../../core/behaviours/steps.js";
import { leaveQueue, type Turn } from "../../core/behaviours/turns.js";
import type { Creature } from "../../core/creatures/creature.js";
import type { Point } from "../../core/events.js";
import { savable, shared } from "../../core/saving.js";
import { Alarm } from "../../core/scheduler.js";
import { contains, type Spot } from "../../core/space/geometry.js";
import { Journey } from "../../core/space/journey.js";
import type { Stage } from "../scripts/stage.js";
import type { Act, Fail, Wait } from "../scripts/word.js";

/** For how long an NPC that has arrived stays with its script while another waits for it. */
const STAY_MS = 10_000;
const REVIEW_MS = 500;

/** `[x, y, zone]` is what a saved debt holds. */
export function teleportTo(stage: Stage, creature: Creature, where: string | readonly [number, number, string?]): void {
  const [x, y, zone] = typeof where === "string" ? [] : where;
  const isElsewhere = zone !== undefined && zone !== stage.id;
  // The locator knows each map only as it was drawn, and only for those who walk.
  const terrain = stage.space.terrain.for({ size: 1, moves: creature.moves });
  const to = isElsewhere
    ? { zone, spot: { x: x!, y: y!, tile: -1 } }
    : x !== undefined && terrain.isOpen(x, y!)
      ? { zone: stage.id, spot: terrain.spotAt(x, y!) }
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
    stage.spawner.noteChange(creature);
  }
  stage.population.teleport(creature, to.spot.tile);
  if (!creature.hosting) stage.kernel.events.emit("teleported", creature, { x: creature.x, y: creature.y });
  stage.minds.of(creature)?.finish();
}

interface ScriptedWalk {
  readonly performer: Creature;
  /** No spot, because the map may change on the way. */
  readonly to: Point;
  state: "walking" | "arrived" | "dropped";
  /** Counted in reviews, so that the time for which the server was away is left out. */
  timeLeft: number;
  review?: Alarm;
  turn?: Turn;
}

const hasWay = ({ space }: Stage, { performer, to: [x, y] }: ScriptedWalk) =>
  contains(space.terrain.bounds, x, y) && space.hasWay(performer, space.terrain.spotAt(x, y), 0);

const noWay = ({ performer, to }: ScriptedWalk) => `${performer.id} has no way to ${to.join(", ")}`;

const orderOf = savable("scriptedWalk", (stage: Stage, walk: ScriptedWalk): MoveOrder => {
  const { walks, space, kernel } = stage;
  const finish = (how: ScriptedWalk["state"]) => {
    if (walk.state !== "walking") return;
    walk.state = how;
    if (walk.turn && how === "arrived") walk.turn.arrivedAt = kernel.now;
    if (walk.review?.isPending) kernel.scheduler.schedule(walk.review, kernel.now);
  };
  const order: MoveOrder = (_, saved) =>
    walk.state === "walking" && hasWay(stage, walk)
      ? new Journey(
          walks,
          walk.performer,
          { to: space.terrain.spotAt(...walk.to), onEnd: () => finish(hasWay(stage, walk) ? "arrived" : "dropped") },
          saved,
        )
      : stand();
  return Object.assign(order, { onDropped: () => finish("dropped") });
});

const review = savable("reviewWalk", (stage: Stage, walk: ScriptedWalk, resume: () => void, fail: Fail) => () => {
  const { performer, state, turn, to } = walk;
  const { now, scheduler } = stage.kernel;
  if (state === "arrived") resume();
  else if (!performer.present || performer.dead) fail(`${performer.id} died or went before it got there`, true);
  else if (!hasWay(stage, walk)) fail(noWay(walk));
  else if (state === "dropped") fail(`${performer.id} went another way`, true);
  else {
    const isQueued = turn && !takeTurn(stage.minds.of(performer)!, turn, now);
    walk.timeLeft = isQueued ? LONGEST_WALK_MS : walk.timeLeft - REVIEW_MS;
    if (walk.timeLeft > 0) scheduler.schedule(walk.review!, now + REVIEW_MS);
    else fail(`${performer.id} was held up for a minute on its way to ${to.join(", ")}`);
  }
});

/** Sends the performer walking, and waits. An NPC then stays until the script ends, so it does not turn for home. */
export function walkFor(act: Act, { x, y }: Spot): Wait | undefined {
  const { stage, performer } = act;
  const { moveOrders, minds, kernel } = stage;
  if (!performer.present) throw new Error(`${performer.id} is not there to walk`);
  const walk = shared<ScriptedWalk>({
    performer,
    to: [x, y],
    state: "walking",
    timeLeft: LONGEST_WALK_MS,
  });
  if (!hasWay(stage, walk)) throw new Error(noWay(walk));
  return (resume, fail) => {
    const order = orderOf(stage, walk);
    const mind = minds.of(performer);
    walk.review = new Alarm(review(stage, walk, resume, fail));
    walk.turn = mind && joinQueue(mind, act, order);
    kernel.scheduler.schedule(walk.review, kernel.now + REVIEW_MS);
    if (mind) takeTurn(mind, walk.turn!, kernel.now);
    else moveOrders.set(performer, order);
    return walk.review;
  };
}

const endTurn = savable(
  "leaveQueue",
  (stage: Stage, npc: Creature, turn: Turn) => () => leaveQueue(stage.walkQueues, npc, stage.minds.of(npc), turn),
);

/** A script that has the NPC already keeps its place. */
function joinQueue(mind: Mind, { stage, run, atEnd }: Act, order: MoveOrder): Turn {
  const queue = stage.walkQueues.get(mind.npc) ?? [];
  stage.walkQueues.set(mind.npc, queue);
  const turn = queue.find(({ script }) => script === run);
  if (turn) {
    if (mind.scriptOrder === turn.order) mind.setScriptOrder(order);
    return Object.assign(turn, { order, arrivedAt: undefined });
  }
  const added: Turn = shared({ script: run, order });
  queue.push(added);
  atEnd(endTurn(stage, mind.npc, added));
  return added;
}

/** Gives the NPC this turn's order if it is due, and says whether it has it. */
function takeTurn(mind: Mind, turn: Turn, now: number): boolean {
  const queue = mind.zone.walkQueues.get(mind.npc)!;
  const first = queue[0]!;
  if (first !== turn && now >= (first.arrivedAt ?? now) + STAY_MS) queue.shift();
  if (queue[0] === turn && mind.scriptOrder !== turn.order) mind.setScriptOrder(turn.order);
  return queue[0] === turn;
}
