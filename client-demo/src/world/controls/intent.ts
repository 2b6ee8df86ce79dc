import { addressOf } from "../../session/narrate.js";
import { attackOn, isLying } from "../../session/npc-menu.js";
import { bandLabel } from "../../session/standing.js";
import type { Actor } from "../actor.js";
import type { Point } from "../geometry.js";
import type { MARK_COLORS } from "../marks.js";
import type { Pile } from "../pile.js";

export type Thing = Actor | Pile;

/** What a click or a key asks for. */
export interface Intent {
  verb: keyof typeof MARK_COLORS;
  command: string;
  tile: Point;
  hint?: string;
  /** The creature to select as well. */
  target?: string;
}

export const walkTo = (tile: Point): Intent => ({ verb: "walk", command: `goto ${tile.x} ${tile.y}`, tile });

export function intentFor(thing: Thing, isHostile = false): Intent {
  const { id, tile } = thing;
  if (thing.kind === "loot" && !thing.hasGoods) return walkTo({ x: Math.round(tile.x), y: Math.round(tile.y) });
  if (thing.kind === "loot") return { verb: "take", command: `approach ${id} take`, tile, hint: `Take ${thing.name}` };
  const { name, level } = thing.state;
  const attitude = thing.band ? ` · ${bandLabel(thing.band)}` : "";
  if (thing.kind === "player" || thing.kind === "me")
    return { verb: "look", command: `look ${addressOf(id)}`, tile, hint: `${name} (level ${level})` };
  // Someone who is only unfriendly is spoken to, and says what is wrong.
  const talks = thing.kind === "friend" || (thing.kind === "prey" && "talks" in thing.state && thing.state.talks);
  if (isHostile || !talks) {
    return {
      verb: "attack",
      command: attackOn(id, thing.kind),
      tile,
      target: id,
      hint: `Attack ${name} (level ${level})${attitude}`,
    };
  }
  if (isLying(thing.state)) return { verb: "look", command: `look ${id}`, tile, hint: `Look at ${name}${attitude}` };
  return { verb: "talk", command: `approach ${id} talk`, tile, hint: `Talk to ${name}${attitude}` };
}
