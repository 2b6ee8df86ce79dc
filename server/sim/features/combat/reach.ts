import type { Creature } from "../../core/creatures/creature.js";
import type { Core } from "../../core/needs.js";
import type { Stats } from "./stats.js";

/** In tiles, whose middles have whole numbers. */
export interface Position {
  x: number;
  y: number;
}

/** The square that a creature fills, by its middle and half its side. */
export interface Square extends Position {
  half: number;
}

/** A move from one tile to another, as clients draw it. */
export interface Stride {
  from: Position;
  to: Position;
  start: number;
  end: number;
}

export const strideOf = ({ x, y, cameFrom, steppedAt, readyAt }: Creature, { space }: Core): Stride => ({
  from: space.terrain.spot(cameFrom),
  to: { x, y },
  start: steppedAt,
  end: readyAt,
});

/** Where a body of this size is drawn at a time. */
export function squareAt({ from, to, start, end }: Stride, size: number, time: number): Square {
  const left = time < end ? Math.min(1, (end - time) / (end - start)) : 0;
  const middle = (size - 1) / 2;
  return { x: to.x + (from.x - to.x) * left + middle, y: to.y + (from.y - to.y) * left + middle, half: size / 2 };
}

/** From a point to the edge of a square, or 0 from inside it. */
export const gapTo = ({ x, y, half }: Square, point: Position) =>
  Math.hypot(Math.max(0, Math.abs(point.x - x) - half), Math.max(0, Math.abs(point.y - y) - half));

/** Whether a weapon reaches. It goes by tiles, but for a hosted player, who may stand anywhere on theirs. */
export class Reach {
  /** Where exactly a hosted player is. Their host sets it. */
  locate: (player: Creature) => Position | undefined = () => undefined;

  constructor(
    private readonly zone: Core,
    private readonly stats: Stats,
  ) {}

  coversTile(striker: Creature, target: Creature): boolean {
    return this.zone.space.terrain.isInReach(striker, target, this.stats.weapon(striker).range);
  }

  /** With a hosted player it is measured from the edge of the NPC's body, whichever of them strikes. */
  covers(striker: Creature, target: Creature): boolean {
    if (!this.coversTile(striker, target)) return false;
    const [player, npc] = striker.hosting ? [striker, target] : [target, striker];
    const position = player.hosting && this.locate(player);
    if (!position) return true;
    const body = squareAt(strideOf(npc, this.zone), npc.size, this.zone.kernel.now);
    return gapTo(body, position) <= this.stats.weapon(striker).range;
  }
}
