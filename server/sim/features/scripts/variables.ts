import type { Creature } from "../../core/creatures/creature.js";
import { clockTime, minuteAt } from "../../core/day.js";
import { PLACEHOLDER } from "../../core/text.js";
import type { Reading, Value } from "../../core/variables.js";
import { looseKey } from "../../core/vocabulary.js";
import { ownerOfCreature } from "./locator.js";
import type { Cue, Holder } from "./stage.js";
import { presentCause } from "./targets.js";

/** `player` is whoever set the script off, or else the owner or carrier. */
const playerOf = (cue: Cue) =>
  [presentCause(cue), cue.cause, cue.owner.creature].find((creature) => creature?.isPlayer);

/** The holder and key that a name such as `player.visits` means. A script with no player has no holder for that one. */
export function findVariable(cue: Cue, name: string, player = playerOf(cue)): [Holder | undefined, string] {
  const { stage, owner } = cue;
  const { locator } = stage;
  const [scope, key] = name.split(".").map(looseKey);
  const holders: Record<string, () => Holder | undefined> = {
    self: () => owner,
    player: () => player && ownerOfCreature(player),
    place: () => locator.ownerOfRoom(locator.roomOf(owner)),
    zone: () => locator.zoneOwner,
    world: () => "world",
  };
  return [holders[scope!]!(), key!];
}

/** One that was never set is 0. */
export function readVariable(cue: Cue, name: string, reading?: Reading): Value {
  const [holder, key] = findVariable(cue, name);
  return (holder && cue.stage.memory.read(holder, key, reading)) ?? 0;
}

export function fillText(cue: Cue, text: string, target: Creature | undefined): string {
  const { stage, owner, cause } = cue;
  const names: Record<string, () => string | undefined> = {
    self: () => owner.name,
    player: () => playerOf(cue)?.name,
    cause: () => cause?.name,
    enemy: () => owner.creature && stage.fights.targetOf(owner.creature)?.name,
    target: () => target?.name,
    place: () => stage.locator.ownerOfRoom(stage.locator.roomOf(owner)).name,
    zone: () => stage.locator.zoneOwner.name,
    time: () => clockTime(minuteAt(stage.kernel.now, stage.day)),
  };
  return text.replace(PLACEHOLDER, (_, word: string) =>
    word.includes(".") ? String(readVariable(cue, word)) : (names[word.toLowerCase()]?.() ?? "someone"),
  );
}
