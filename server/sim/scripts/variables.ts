import type { Creature } from "../body/creature.js";
import { minuteAt } from "../kernel/day.js";
import { PLACEHOLDER } from "../kernel/text.js";
import { looseKey } from "../kernel/vocabulary.js";
import type { Variables } from "./stage.js";
import type { Cue } from "./words.js";

/** By the identity of their holder, so they last exactly as long as it does. */
const stores = new WeakMap<object, Variables>();

function storeOf(identity: object | undefined): Variables | undefined {
  if (identity && !stores.has(identity)) stores.set(identity, new Map());
  return identity && stores.get(identity);
}

/** `player` is whoever set the script off, or else the owner or carrier. */
export const playerOf = ({ cause, owner }: Cue) => [cause, owner.creature].find((creature) => creature?.isPlayer);

/** The store and key that a name such as `player.visits` means. A script with no player has no store for that one. */
export function findVariable(cue: Cue, name: string, player = playerOf(cue)): [Variables | undefined, string] {
  const { stage, owner } = cue;
  const { whereabouts } = stage;
  const [scope, key] = name.split(".").map(looseKey);
  const holders: Record<string, () => object | undefined> = {
    self: () => owner.identity,
    player: () => player?.identity,
    place: () => whereabouts.ownerOfRoom(whereabouts.roomOf(owner)).identity,
    zone: () => whereabouts.zone.identity,
  };
  return [scope === "world" ? stage.worldVariables : storeOf(holders[scope!]!()), key!];
}

/** One that was never set is 0. */
export function readVariable(cue: Cue, name: string, player?: Creature): number | string | boolean {
  const [store, key] = findVariable(cue, name, player);
  return store?.get(key) ?? 0;
}

export function fillText(cue: Cue, text: string, target: Creature | undefined): string {
  const { stage, owner, cause } = cue;
  const twoDigits = (value: number) => String(Math.floor(value)).padStart(2, "0");
  const names: Record<string, () => string | undefined> = {
    self: () => owner.name,
    player: () => playerOf(cue)?.name,
    cause: () => cause?.name,
    enemy: () => owner.creature && stage.fights.targetOf(owner.creature)?.name,
    target: () => target?.name,
    place: () => stage.whereabouts.ownerOfRoom(stage.whereabouts.roomOf(owner)).name,
    zone: () => stage.whereabouts.zone.name,
    time() {
      const minute = minuteAt(stage.kernel.now, stage.day);
      return `${twoDigits(minute / 60)}:${twoDigits(minute % 60)}`;
    },
  };
  return text.replace(PLACEHOLDER, (_, word: string) =>
    word.includes(".") ? String(readVariable(cue, word)) : (names[word.toLowerCase()]?.() ?? "someone"),
  );
}
