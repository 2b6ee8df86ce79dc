import { z } from "zod";
import { directionOf, face, OFFSETS } from "../../core/behaviours/facing.js";
import { presentCause } from "../scripts/targets.js";
import { destination, direction, localDestination } from "../scripts/values.js";
import { defineAction } from "../scripts/word.js";
import { teleportTo, walkFor } from "./scripted-moves.js";

export const moveAction = defineAction({
  name: "move",
  args: direction,
  sentence: "Take one step {value}, and wait for it.",
  performer: "required",
  isForTheLiving: true,
  waits: true,
  changes: "nothing",
  run(way, act) {
    const { terrain } = act.stage.space.of(act.performer);
    const { performer } = act;
    const [dx, dy] = OFFSETS[way];
    return terrain.canStep(performer, dx, dy) && walkFor(act, terrain.spotAt(performer.x + dx, performer.y + dy));
  },
});

export const walkToAction = defineAction({
  name: "walkTo",
  args: localDestination,
  sentence: "Walk to {value}, `[x, y]` or a place, and wait until there. An NPC stays until the script ends.",
  performer: "required",
  isForTheLiving: true,
  waits: true,
  changes: "nothing",
  run: (where, act) => walkFor(act, act.stage.locator.locate(where).spot),
});

export const faceAction = defineAction({
  name: "face",
  args: z.union([direction, z.literal(true)]),
  sentence: "Turn {value}: a direction, or with `true` towards the target or whoever set the script off.",
  performer: "required",
  target: "optional",
  changes: "nothing",
  run(way, act) {
    const { stage, performer } = act;
    const other = act.target ?? presentCause(act);
    const [across, down] = other ? [other.x - performer.x, other.y - performer.y] : [0, 1];
    face(stage, performer, way === true ? directionOf(across, down) : way);
  },
});

export const teleportAction = defineAction({
  name: "teleport",
  args: destination,
  sentence: "Jump to {value}: `[x, y]`, `place` or, for a player, `zone/place`. An NPC makes it its home.",
  performer: "required",
  sendsPerformer: true,
  changes: "world",
  isService: true,
  run: (where, { stage, performer }) => teleportTo(stage, performer, where),
});

export const teleportPlayerAction = defineAction({
  name: "teleportPlayer",
  args: destination,
  sentence: "Send the target to {value}: `[x, y]`, `place` or `zone/place`.",
  target: "cause",
  changes: "world",
  // Only a journey that was paid for follows a player who has gone.
  defer(where, { stage, paid }) {
    if (!paid || paid.isEmpty) return undefined;
    const { zone, spot } = stage.locator.locate(where);
    return [spot.x, spot.y, zone] as never;
  },
  run: (where, { stage, target }) => teleportTo(stage, target, where),
});

export const teleportAllAction = defineAction({
  name: "teleportAll",
  args: destination,
  sentence: "Send every player in the room to {value}.",
  changes: "world",
  isService: true,
  run(where, { stage, owner }) {
    const players = [...stage.population.players.values()].filter((player) => stage.locator.surrounds(owner, player));
    for (const player of players) teleportTo(stage, player, where);
  },
});
