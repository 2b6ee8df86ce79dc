import type { Creature } from "../sim/core/creatures/creature.js";
import { FULL } from "../sim/core/creatures/sheet.js";
import { TICK_MS } from "../sim/core/scheduler.js";
import type { Walk } from "../sim/core/space/mover.js";
import { stateOf } from "../sim/features/routines/routine.js";
import type { Zone } from "../sim/zone.js";
import type { Facing, Npc, Point } from "./types.js";

interface Scale {
  fromTiles(tiles: Point): Point;
  lengthFromTiles(tiles: number): number;
}

/** Hides what floating point adds to a product. */
const roundOff = (value: number) => (Number.isInteger(value) ? value : Math.round(value * 1e6) / 1e6);

/** A diagonal counts as sideways, as in `positionAt`. */
function facingAlong(dx: number, dy: number): Facing {
  if (dx !== 0 && Math.abs(dx) >= Math.abs(dy)) return dx < 0 ? "west" : "east";
  return dy < 0 ? "north" : "south";
}

const frozenCopies = new WeakMap<object, unknown>();

/** NPCs of one kind start with the same `data`, so a game that wrote to it would change them all. */
function frozen<Value>(value: Value): Value {
  if (typeof value !== "object" || value === null) return value;
  const known = frozenCopies.get(value);
  if (known) return known as Value;
  if (!Array.isArray(value) && Object.getPrototypeOf(value) !== Object.prototype) return value;
  const copy: Record<string, unknown> = (Array.isArray(value) ? [...value] : { ...value }) as never;
  frozenCopies.set(value, copy);
  for (const key of Object.keys(copy)) copy[key] = frozen(copy[key]);
  return Object.freeze(copy) as Value;
}

/** NPCs of one kind mostly come in a row, and a look in `frozenCopies` is a good part of the cost of each. */
let latest: { data: unknown; copy: unknown } = { data: undefined, copy: undefined };

function frozenData(data: unknown): Npc["data"] {
  if (data !== latest.data) latest = { data, copy: frozen(data) };
  return latest.copy as Npc["data"];
}

const isUnderWay = (walk: Walk | undefined) => walk !== undefined && walk.taken > 0 && walk.taken < walk.path.length;

function doingOf(npc: Creature, { minds }: Zone, isMoving: boolean): Npc["state"] {
  if (npc.retreating) return "retreating";
  const state = stateOf(npc, minds);
  if (state !== "dead" && state !== "unconscious" && npc.isStunned) return "stunned";
  if (state === "idle" || state === "walking") return isMoving ? "walking" : "idle";
  return state;
}

/**
 * Its position is where clients draw its middle, which may be between two tiles. `time` may be within the present tick,
 * or a game that draws every frame would see it judder.
 */
export function describeNpc(npc: Creature, zone: Zone, units: Scale, time: number): Npc {
  const { traits, steppedAt, readyAt, cameFrom, walk } = npc;
  const { now } = zone.kernel;
  const { width } = zone.space.terrain;
  const dx = npc.x - (cameFrom % width);
  const dy = npc.y - Math.floor(cameFrom / width);
  const at = time < now + TICK_MS ? time : now;
  const left = at < readyAt ? Math.min(1, (readyAt - at) / (readyAt - steppedAt)) : 0;
  const middle = (npc.size - 1) / 2;
  const { x, y } = units.fromTiles({ x: npc.x + middle - dx * left, y: npc.y + middle - dy * left });
  // A step may end up to a tick before the next begins. Most NPCs are ruled out without fetching their walk.
  const moving = zone.isAwake && (left > 0 || (readyAt + TICK_MS > now && isUnderWay(walk)));
  const enemy = npc.holds.length > 0 ? zone.fights.targetOf(npc) : undefined;
  const target = enemy?.isHidden ? undefined : enemy;
  const turned = moving ? undefined : (npc.facing ?? (target && facingAlong(target.x - npc.x, target.y - npc.y)));
  return {
    id: npc.id,
    kind: npc.kind,
    name: traits.name,
    sprite: traits.sprite,
    level: npc.level,
    x,
    y,
    size: units.lengthFromTiles(npc.size),
    facing: (turned as Facing | undefined) ?? facingAlong(dx, dy),
    moving,
    state: doingOf(npc, zone, moving),
    activity: npc.activity,
    target: target?.id,
    hidden: npc.isHidden,
    health: roundOff(npc.health.at(now) * traits.toughness),
    maxHealth: roundOff(FULL * traits.toughness),
    data: frozenData(traits.data),
  };
}
