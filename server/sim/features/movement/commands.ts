import type { MoveOrder } from "../../core/behaviours/activity.js";
import { type Command, findNpc, notFound, preventionOf } from "../../core/commands/command.js";
import type { Creature } from "../../core/creatures/creature.js";
import { DONE, type Outcome, type Refusal, refuse } from "../../core/events.js";
import type { Lifecycle } from "../../core/feature.js";
import type { Needs, Services } from "../../core/needs.js";
import { savable } from "../../core/saving.js";
import { Area } from "../../core/space/area.js";
import { boxOf, grow, nearest, overlap, type Spot } from "../../core/space/geometry.js";
import { Journey } from "../../core/space/journey.js";
import { looseKey } from "../../core/vocabulary.js";
import { findBody } from "../items/commands.js";

const DIRECTIONS = new Map<string, readonly [number, number]>(
  (
    [
      ["north", "n", 0, -1],
      ["east", "e", 1, 0],
      ["south", "s", 0, 1],
      ["west", "w", -1, 0],
      ["northeast", "ne", 1, -1],
      ["southeast", "se", 1, 1],
      ["southwest", "sw", -1, 1],
      ["northwest", "nw", -1, -1],
    ] as const
  ).flatMap(([name, short, dx, dy]) => [name, short].map((word) => [word, [dx, dy]] as const)),
);

const MAX_STEPS = 64;

const IN_DOORWAY = refuse("busy", "You are going through a door.");
const BLOCKED = refuse("blocked", "Something is in the way.");

/** Reads `X Y` or the name of a place. */
export function findDestination(
  actor: Creature,
  text: string,
  { space, places }: Services<"movement">,
): Spot | Refusal | undefined {
  const { terrain } = space.of(actor);
  const [, x, y] = /^(-?\d{1,9})[ ,]+(-?\d{1,9})$/.exec(text) ?? [];
  const area = places.get(looseKey(text));
  if (!x && !area) return /^\p{L}/u.test(text) ? refuse("not-found", `There is no place "${text}" here.`) : undefined;
  const spot = x ? terrain.spotAt(Number(x), Number(y)) : area?.middle();
  if (!spot || !space.terrain.for({ size: 1, moves: actor.moves }).isOpen(spot.x, spot.y)) return BLOCKED;
  return space.hasWay(actor, spot, 0) ? spot : refuse("unreachable", "There is no way to get there.");
}

const journeyTo = savable(
  "goto",
  ({ walks, space }: Services<"movement">, actor: Creature, goal: Spot, isStraight?: boolean): MoveOrder =>
    (onEnd, saved) => {
      // The map may have changed since the order was given.
      const to = space.hasWay(actor, goal, 0) ? goal : space.terrain.spot(actor.tile);
      return new Journey(walks, actor, { to, isStraight, endsQuietly: true, onEnd }, saved);
    },
);

function walkTo(actor: Creature, to: Spot, zone: Services<"movement">, isStraight = false): Outcome {
  const { moveOrders, doors } = zone;
  if (doors.isEntering(actor)) return IN_DOORWAY;
  moveOrders.set(actor, journeyTo(zone, actor, to, isStraight));
  const door = to.tile === actor.tile && actor.isPlayer && !actor.dead && doors.at(to);
  if (door) doors.enter(actor, door);
  return DONE;
}

export const goto: Command<Services<"movement">> = {
  words: ["goto"],
  usage: "goto X Y, or goto PLACE",
  isWalk: true,
  ghostsMay: true,
  run(actor, text, zone) {
    const to = findDestination(actor, text, zone);
    return !to || "ok" in to ? to : walkTo(actor, to, zone);
  },
};

const walksStraight = ({ walk }: Creature) => walk?.owner instanceof Journey && walk.owner.plan.isStraight === true;

/** Any other order stands, so that letting go of a key does not call off a chase that began while it was held. */
function stopStepping(actor: Creature, { moveOrders }: Needs<"movement">): Outcome {
  if (walksStraight(actor)) moveOrders.set(actor, undefined);
  return DONE;
}

const isHalt = (text: string) => /^0+$/.test(text);

export const step: Command<Services<"movement">> = {
  words: ["step", "go", ...DIRECTIONS.keys()],
  usage: "step north, east, south or west [COUNT]",
  isWalk: true,
  ghostsMay: true,
  isHiddenFromScripts: isHalt,
  run(actor, text, zone, word) {
    if (isHalt(text)) return stopStepping(actor, zone);
    const [, way, digits] = /^(.*?)(?:(?:^| )(\d+))?$/.exec(text) ?? [];
    const count = Number(digits ?? 1);
    const direction = DIRECTIONS.get(looseKey(way || word));
    if (!direction) return undefined;
    if (count < 1 || count > MAX_STEPS) return refuse("bad-arguments", `Take from 1 to ${MAX_STEPS} steps.`);
    const [dx, dy] = direction;
    const { terrain } = zone.space.of(actor);
    let to: Spot = actor;
    for (let taken = 0; taken < count && terrain.canStep(to, dx, dy); taken++) {
      to = terrain.spotAt(to.x + dx, to.y + dy);
      if (zone.doors.at(to)) break;
    }
    if (to !== actor) return walkTo(actor, to, zone, digits !== undefined);
    // One who turns towards a wall does not carry on the old way.
    stopStepping(actor, zone);
    return BLOCKED;
  },
};

/** Scripts hear of each step of a player's straight walk, and may prevent it, as if it were a command of its own. */
export function attemptEachStep(zone: Needs<"movement">): Lifecycle {
  const { walks, space, scripts, attempted, kernel } = zone;
  const isAboutSteps = (value: string) => step.words.includes(value.toLowerCase().split(/\s/)[0]!);
  const hasListeners = () => (scripts.valuesOf("action") as string[]).some(isAboutSteps);
  let isHeard = hasListeners();
  const isAsked = (mover: Creature) => isHeard && mover.isPlayer && walksStraight(mover);
  walks.wakeUps.urgencyChecks.push(isAsked);
  walks.aboutToStep.on(({ mover: actor, tile }) => {
    // The command itself stood for the first step.
    if (!isAsked(actor) || actor.walk!.taken === 0) return;
    const { x, y } = space.terrain.spot(tile);
    const [text] = [...DIRECTIONS].find(([, [dx, dy]]) => actor.x + dx === x && actor.y + dy === y)!;
    const refusal = preventionOf({ actor, words: step.words, text, ran: false, prevented: false }, zone);
    if (!refusal) return;
    kernel.events.emit("refused", actor, { command: "step", reason: refusal.reason, message: refusal.message });
  });
  // Nor does one who may not turn carry on the old way.
  attempted.onLast(({ actor, words, prevented }) => prevented && words.includes("step") && stopStepping(actor, zone));
  return {
    reload() {
      isHeard = hasListeners();
    },
  };
}

export const stop: Command<Services<"movement">> = {
  words: ["stop"],
  usage: "stop",
  ghostsMay: true,
  run(actor, _text, { moveOrders, fights }) {
    moveOrders.set(actor, undefined);
    // An NPC with its own mind would only stand and be hit.
    if (!actor.isAutonomous) fights.aim(actor, undefined);
    return DONE;
  },
};

export const enter: Command<Services<"movement">> = {
  words: ["enter"],
  usage: "enter",
  run(actor, _text, zone) {
    if (!actor.isPlayer) return refuse("not-allowed", "An NPC cannot leave its zone.");
    if (!zone.doors.at(actor)) return refuse("not-found", "You are not at a door.");
    return walkTo(actor, zone.space.terrain.spot(actor.tile), zone);
  },
};

/** Where to stand for what cannot be walked to, such as a keeper behind a counter. */
function tileInReach(actor: Creature, target: Spot, { space, reach }: Services<"movement">): Spot | undefined {
  const { terrain } = space.of(actor);
  const around = new Area(terrain, overlap(grow(boxOf(target), reach), terrain.bounds));
  const spots = [...around.openSpots()].filter(
    (spot) => terrain.areJoined(actor.tile, spot.tile) && terrain.canSee(spot, target),
  );
  return nearest(target, spots);
}

/** `id` is that of `npc`, or with none of a body. */
type Errand = { goal: Spot; reach: number; id: string; npc?: Creature; verb?: string };

const walkUpTo = savable(
  "approach",
  (zone: Services<"movement">, actor: Creature, { goal, reach, id, npc, verb }: Errand): MoveOrder =>
    (onEnd, saved) => {
      const shouldGoOn = () => (npc ? npc.present && !npc.isHidden : zone.bodies.byId.has(id));
      const onReach = () => {
        onEnd();
        if (verb) zone.run(actor, `${verb} ${id}`);
      };
      return zone.pursuits.start(actor, { target: goal, reach, shouldGoOn, onReach, onEnd }, saved);
    },
);

/** Walks up to an NPC or a body, and then does something to it. This is what a click on one does. */
export const approach: Command<Services<"movement">> = {
  words: ["approach"],
  usage: "approach NPC [talk|shop|steal|knockout|drag], or approach BODY [take|drag]",
  run(actor, text, zone) {
    const [, name, verb] = /^(.+?)(?: (talk|take|shop|steal|knockout|drag))?$/i.exec(text) ?? [];
    if (!name) return undefined;
    const { moveOrders, space } = zone;
    const deed = verb?.toLowerCase() ?? "talk";
    const named = deed === "take" ? undefined : findNpc(actor, name, zone);
    const npc = deed !== "drag" || named?.isUnconscious ? named : undefined;
    const target = npc ?? findBody(actor, name, zone);
    if (!target) return notFound(name);
    const isJoined = space.hasWay(actor, target);
    const goal = isJoined ? target : tileInReach(actor, target, zone);
    if (!goal) return refuse("unreachable", "There is no way to get there.");
    const reach = !isJoined ? 0 : npc && ["talk", "shop"].includes(deed) ? Math.min(2, zone.reach) : 1;
    moveOrders.set(actor, walkUpTo(zone, actor, { goal, reach, id: target.id, npc, verb }));
    return DONE;
  },
};
