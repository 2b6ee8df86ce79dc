import { z } from "zod";
import { directionOf, face, OFFSETS } from "../sim/core/behaviours/facing.js";
import { bodyKeys, type Creature, MAX_LEVEL, type Traits } from "../sim/core/creatures/creature.js";
import { DONE, type Outcome, type Refusal, refuse } from "../sim/core/events.js";
import type { Spot } from "../sim/core/space/geometry.js";
import type { Shape } from "../sim/core/space/shape.js";
import { duration } from "../sim/features/abilities/effects.js";
import { DIRECTIONS, direction } from "../sim/features/scripts/values.js";
import { badOptions } from "./bad-options.js";
import { checkedData, NO_DATA } from "./own-data.js";
import { noNpc, type Runtime } from "./runtime.js";
import type { Facing, Npc, Point } from "./types.js";
import { isPoint } from "./units.js";

export interface SpawnOptions {
  level?: number;
  name?: string;
  /** Laid over the `data` of its kind. */
  data?: Partial<Npc["data"]>;
}

export interface MoveOptions {
  /** It stops once it is this near, in whole tiles, and can see the position. */
  within?: number;
  /** It breaks off for fights, dialogs and scripts, and then carries on. Without this, the order comes first. */
  interruptible?: boolean;
}

/** Away `from` a position, or in a `direction`, which may be a vector. `distance` is one tile, unless given. */
export type Push = ({ from: Point } | { direction: Facing | Point }) & { distance?: number };

/** Makes, moves and removes NPCs. Positions, distances and speeds are in the game's units. */
export interface Steering {
  /** Makes an NPC on or beside a position. It does not respawn. */
  spawn(kind: string, position: Point, options?: SpawnOptions): { ok: true; id: string } | Refusal;
  /** Takes an NPC away with no death. One of the zone's spawns comes back as usual. */
  despawn(id: string): Outcome;
  /**
   * Walks an NPC to a position. Unless it is refused, one `arrived` or `moveFailed` event follows, with the same `order`.
   * The NPC then stands where it is until `release`, and goes back there after a fight.
   */
  moveTo(id: string, position: Point, options?: MoveOptions): { ok: true; order: number } | Refusal;
  /** Ends what `moveTo` began. The NPC goes back to its home, and to its wandering, patrol or routine. */
  release(id: string): Outcome;
  /** Puts an NPC on or beside a position, which becomes its home. That ends its fights and its order. */
  teleport(id: string, position: Point): Outcome;
  /** The NPC walks there and lives there. One that respawns in its place starts at the spawn. */
  setHome(id: string, position: Point): Outcome;
  /** Turns an NPC, until its next step. */
  face(id: string, towards: Facing | Point): Outcome;
  /** Knocks an NPC back, as far as the first wall or body. */
  push(id: string, push: Push): Outcome;
  /** It never cuts a longer stun short. */
  stun(id: string, seconds: number): Outcome;
  /** `speed` is a distance each second. With `seconds`, the NPC then goes back to its lasting speed. */
  setSpeed(id: string, speed: number, seconds?: number): Outcome;
}

const MAX_SPAWNED = 200;

const point = z.custom<Point>((value) => isPoint(value as Point), "it must be { x, y }, and both must be numbers");
const heading = z.union([direction, point], `it must be { x, y }, or one of ${DIRECTIONS.join(", ")}`);
const spawnOptions = z.strictObject({
  level: z.int().min(1).max(MAX_LEVEL).optional(),
  name: bodyKeys.name.optional(),
  data: z.unknown().optional(),
});
const moveOptions = z.strictObject({ within: z.number().min(0).default(0), interruptible: z.boolean().default(false) });
const pushOptions = z.strictObject({
  from: point.optional(),
  direction: heading.optional(),
  distance: z.number().positive().optional(),
});

const optionalDuration = duration.optional();

const bad = (message: string) => refuse("bad-arguments", message);
const noWay = ({ name }: Creature) => refuse("unreachable", `${name} has no way there.`);

/** Gives `use` the value that a schema reads, or else says what is wrong with it. */
function given<Schema extends z.ZodType, Result>(
  what: string,
  schema: Schema,
  value: unknown,
  use: (value: z.output<Schema>) => Result,
): Result | Refusal {
  const unknown = schema instanceof z.ZodObject && badOptions(value, Object.keys(schema.shape));
  if (unknown) return unknown;
  const { data, error } = schema.safeParse(value);
  const [issue] = error?.issues ?? [];
  if (!issue) return use(data!);
  return bad(`${issue.path.length > 0 ? `"${issue.path.join(".")}"` : what} is wrong: ${issue.message}.`);
}

export function steering<Client>(runtime: Runtime<Client>): Steering {
  const { source, units, zone } = runtime;
  const { spawner, orders, pushes, speeds, boons, attention } = zone;
  const { maxSpawned = MAX_SPAWNED } = runtime.options;
  const { minValue, maxValue } = bodyKeys.speed.unwrap();
  const speedRange = z.number().min(units.lengthFromTiles(minValue!)).max(units.lengthFromTiles(maxValue!));

  /** A position is that of a body's middle, and its spot is its top left tile. */
  function at<Result>(body: Shape, position: Point, use: (spot: Spot) => Result): Result | Refusal {
    return given("The position", point, position, () => {
      const { terrain } = zone.space;
      const middle = units.toTiles(position);
      const [x, y] = [Math.round(middle.x - (body.size - 1) / 2), Math.round(middle.y - (body.size - 1) / 2)];
      const spot = terrain.for(body).isOpen(x, y) ? terrain.spotAt(x, y) : units.spotAt(position);
      return spot ? use(spot) : bad("That position is not on the map.");
    });
  }

  function offsetFrom(npc: Creature, { x, y }: Point): [number, number] {
    const seen = units.describe(npc);
    return [x - seen.x, y - seen.y];
  }

  /** From its very position, it goes backwards. */
  function awayFrom(npc: Creature, from: Point): number[] {
    const towards = offsetFrom(npc, from);
    return (towards.some(Boolean) ? towards : OFFSETS[units.describe(npc).facing]).map((part) => -part);
  }

  function make(kind: string, spot: Spot, { data, ...keys }: z.output<typeof spawnOptions>) {
    const fields = data === undefined ? undefined : checkedData(data);
    if (data !== undefined && !fields) return NO_DATA;
    if (spawner.spawnedCount >= maxSpawned)
      return refuse("blocked", `There is no room for another NPC, since maxSpawned is ${maxSpawned}.`);
    const own = fields && withoutBlanks({ ...source.content.npcs.get(kind)!.data, ...fields });
    const overrides: Partial<Traits> = withoutBlanks({ ...keys, data: own });
    const npc = spawner.spawn(kind, spot, Object.keys(overrides).length > 0 ? overrides : undefined);
    return npc ? { ok: true as const, id: npc.id } : refuse("blocked", "There is no room for another NPC.");
  }

  const steer = <Result extends Outcome>(cause: string, id: string, change: (npc: Creature) => Result) =>
    runtime.changeNpc(cause, id, change) as Result | Refusal;

  return {
    spawn(kind, position, options) {
      if (!source.content.npcs.has(kind)) return noNpc(kind);
      return runtime.change("spawn", () => {
        runtime.wake();
        return given("The options", spawnOptions, options ?? {}, (keys) =>
          at(source.content.npcs.get(kind)!, position, (spot) => make(kind, spot, keys)),
        );
      });
    },
    despawn: (id) => steer("despawn", id, (npc) => spawner.dismiss(npc) ?? DONE),
    moveTo: (id, position, options) =>
      steer("moveTo", id, (npc) =>
        given("The options", moveOptions, options ?? {}, ({ within, interruptible }) =>
          at(npc, position, (spot) => {
            const reach = Math.floor(units.lengthToTiles(within));
            const order = orders.send(npc, spot, { reach, isInterruptible: interruptible });
            return order === undefined ? noWay(npc) : { ok: true as const, order };
          }),
        ),
      ),
    release: (id) => steer("release", id, (npc) => orders.release(npc) ?? DONE),
    teleport: (id, position) =>
      steer("teleport", id, (npc) =>
        at(npc, position, (spot) => (orders.teleport(npc, spot) ? DONE : refuse("blocked", "Nobody can stand there."))),
      ),
    setHome: (id, position) =>
      steer("setHome", id, (npc) => {
        if (npc.lastingId !== undefined)
          return refuse("not-allowed", `${npc.name} is a person, whose file says where they live. Use moveTo.`);
        return at(npc, position, (spot) => (orders.setHome(npc, spot) ? DONE : noWay(npc)));
      }),
    face: (id, towards) =>
      steer("face", id, (npc) =>
        given("The direction", heading, towards, (way) => {
          face(zone, npc, typeof way === "string" ? way : directionOf(...offsetFrom(npc, way)));
          return DONE;
        }),
      ),
    push: (id, push) =>
      steer("push", id, (npc) =>
        given("The push", pushOptions, push, ({ from, direction: way, distance = units.tileSide }) => {
          if (!from === !way) return bad('A push needs either "from" or "direction".');
          const [dx, dy] = from ? awayFrom(npc, from) : typeof way === "string" ? OFFSETS[way] : [way!.x, way!.y];
          const length = Math.hypot(dx!, dy!);
          if (!(length > 0 && Number.isFinite(length))) return bad("That direction points nowhere.");
          const isMoved = pushes.push(npc, [dx! / length, dy! / length], units.lengthToTiles(distance));
          return isMoved ? DONE : refuse("blocked", `${npc.name} is up against something.`);
        }),
      ),
    stun: (id, seconds) =>
      steer("stun", id, (npc) =>
        given("The number of seconds", duration, seconds, () => {
          if (!npc.isVulnerable) return refuse("evading", `${npc.name} cannot be fought just now.`);
          boons.stun(npc, seconds);
          attention.keepOn(npc, seconds * 1000);
          return DONE;
        }),
      ),
    setSpeed: (id, speed, seconds) =>
      steer("setSpeed", id, (npc) => {
        return given("The speed", speedRange, speed, () =>
          given("The number of seconds", optionalDuration, seconds, () => {
            speeds.set(npc, units.lengthToTiles(speed), seconds);
            return DONE;
          }),
        );
      }),
  };
}

const withoutBlanks = (fields: object) =>
  Object.fromEntries(Object.entries(fields).filter(([, value]) => value !== undefined));
