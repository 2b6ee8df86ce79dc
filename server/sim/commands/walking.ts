import type { Creature } from "../body/creature.js";
import { DONE, type Outcome, refuse } from "../kernel/outcome.js";
import { looseKey } from "../kernel/vocabulary.js";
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

function walkTo(actor: Creature, x: number, y: number, { space, walks, errands, doors }: Scene): Outcome {
  if (doors.isEntering(actor)) return IN_DOORWAY;
  if (!space.terrain.isOpen(x, y)) return BLOCKED;
  const to = space.terrain.spotAt(x, y);
  if (!space.terrain.areJoined(actor.tile, to.tile)) return refuse("unreachable", "There is no way to get there.");
  errands.start(actor, () => new Journey(walks, actor, { to }));
  const door = to.tile === actor.tile && !actor.dead && doors.at(to);
  if (door) doors.enter(actor, door);
  return DONE;
}

export const goto: Command = {
  words: ["goto"],
  usage: "goto X Y, or goto PLACE",
  ghostsMay: true,
  run(actor, text, scene) {
    const numbers = /^(-?\d{1,9})[ ,]+(-?\d{1,9})$/.exec(text);
    if (numbers) return walkTo(actor, Number(numbers[1]), Number(numbers[2]), scene);
    const area = scene.places.get(looseKey(text));
    if (!area) return /^\p{L}/u.test(text) ? refuse("not-found", `There is no place "${text}" here.`) : undefined;
    const spot = area.middle();
    return spot ? walkTo(actor, spot.x, spot.y, scene) : BLOCKED;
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
    return scene.space.terrain.canStep(actor, dx, dy) ? walkTo(actor, actor.x + dx, actor.y + dy, scene) : BLOCKED;
  },
};

export const stop: Command = {
  words: ["stop"],
  usage: "stop",
  ghostsMay: true,
  run(actor, _text, { errands, combat }) {
    errands.stop(actor);
    combat.aim(actor, undefined);
    return DONE;
  },
};

export const enter: Command = {
  words: ["enter"],
  usage: "enter",
  run: (actor, _text, scene) =>
    scene.doors.at(actor) ? walkTo(actor, actor.x, actor.y, scene) : refuse("not-found", "You are not at a door."),
};
