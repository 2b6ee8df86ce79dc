import type { Creature } from "../body/creature.js";
import { DONE, type Outcome, type Refusal, refuse } from "../kernel/outcome.js";
import { looseKey } from "../kernel/vocabulary.js";
import type { Spot } from "../space/geometry.js";
import { Journey } from "../space/journey.js";
import type { Command, Scene } from "./command.js";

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

const IN_DOORWAY = refuse("busy", "You are going through a door.");
const BLOCKED = refuse("blocked", "Something is in the way.");

/** Reads `X Y` or the name of a place. */
export function findDestination(actor: Creature, text: string, { space, places }: Scene): Spot | Refusal | undefined {
  const { terrain } = space;
  const [, x, y] = /^(-?\d{1,9})[ ,]+(-?\d{1,9})$/.exec(text) ?? [];
  const area = places.get(looseKey(text));
  if (!x && !area) return /^\p{L}/u.test(text) ? refuse("not-found", `There is no place "${text}" here.`) : undefined;
  const spot = x ? terrain.spotAt(Number(x), Number(y)) : area?.middle();
  if (!spot || !terrain.isOpen(spot.x, spot.y)) return BLOCKED;
  return terrain.areJoined(actor.tile, spot.tile) ? spot : refuse("unreachable", "There is no way to get there.");
}

function walkTo(actor: Creature, to: Spot, { walks, errands, doors }: Scene): Outcome {
  if (doors.isEntering(actor)) return IN_DOORWAY;
  errands.set(actor, (onEnd) => new Journey(walks, actor, { to, onEnd }));
  const door = to.tile === actor.tile && actor.isPlayer && !actor.dead && doors.at(to);
  if (door) doors.enter(actor, door);
  return DONE;
}

export const goto: Command = {
  words: ["goto"],
  usage: "goto X Y, or goto PLACE",
  ghostsMay: true,
  run(actor, text, scene) {
    const to = findDestination(actor, text, scene);
    return !to || "ok" in to ? to : walkTo(actor, to, scene);
  },
};

export const step: Command = {
  words: ["step", "go", ...DIRECTIONS.keys()],
  usage: "step north, east, south or west",
  ghostsMay: true,
  run(actor, text, scene, word) {
    const direction = DIRECTIONS.get(looseKey(text || word));
    if (!direction) return undefined;
    const [dx, dy] = direction;
    const { terrain } = scene.space;
    return terrain.canStep(actor, dx, dy) ? walkTo(actor, terrain.spotAt(actor.x + dx, actor.y + dy), scene) : BLOCKED;
  },
};

export const stop: Command = {
  words: ["stop"],
  usage: "stop",
  ghostsMay: true,
  run(actor, _text, { errands, fights }) {
    errands.set(actor, undefined);
    // An NPC with its own mind would only stand and be hit.
    if (!actor.isAutonomous) fights.aim(actor, undefined);
    return DONE;
  },
};

export const enter: Command = {
  words: ["enter"],
  usage: "enter",
  run(actor, _text, scene) {
    if (!actor.isPlayer) return refuse("not-allowed", "An NPC cannot leave its zone.");
    if (!scene.doors.at(actor)) return refuse("not-found", "You are not at a door.");
    return walkTo(actor, scene.space.terrain.spot(actor.tile), scene);
  },
};
