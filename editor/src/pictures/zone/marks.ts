import type { Json, KeyPath } from "../../../../server/protocol/editor.js";
import type { MapObject } from "../../../../server/protocol/editor-pictures.js";
import type { Draft } from "../../draft.js";
import { asList, asObject } from "../../json.js";
import type { Area, Point } from "../map-camera.js";
import { nameKey, textOf } from "../values.js";

/** Something on a zone's map. One that is drawn in Tiled has no `path`, and cannot be changed here. */
export interface Mark {
  key: string;
  role: MapObject["role"] | "stop";
  name: string;
  area: Area;
  path?: KeyPath;
  /** The place that it names in place of tiles. */
  anchor?: string;
  /** The key of the spawn whose patrol it is a stop of. */
  owner?: string;
  canResize?: boolean;
  put?(area: Area): void;
  remove?(): void;
}

export const middleOf = ({ x, y, width, height }: Area): Point => ({
  x: x + ((width - 1) >> 1),
  y: y + ((height - 1) >> 1),
});
const tileArea = ({ x, y }: Point): Area => ({ x, y, width: 1, height: 1 });
export const isOneTile = ({ width, height }: Area) => width === 1 && height === 1;
export const written = (area: Area) => (isOneTile(area) ? [area.x, area.y] : [area.x, area.y, area.width, area.height]);
export const keyOf = (path: KeyPath) => JSON.stringify(path);

function areaOf(value: Json | undefined): Area | undefined {
  const [x, y, width = 1, height = 1] = asList(value);
  const isArea =
    typeof x === "number" && typeof y === "number" && typeof width === "number" && typeof height === "number";
  return isArea ? { x, y, width, height } : undefined;
}

/** `start` may be one tile, or a list of them. */
export const startsOf = (start: Json | undefined) => (areaOf(start) ? [start!] : asList(start));

/** Places come first, so that what lies in them is drawn over them. */
export function marksOf(draft: Draft, drawn: MapObject[]): Mark[] {
  const { places, doors, start, spawns } = asObject(draft.value);
  const starts = startsOf(start);
  // The file's start tiles replace those that are drawn.
  const marks: Mark[] = drawn.flatMap((thing, index) =>
    thing.role === "start" && starts.length > 0 ? [] : { ...thing, key: `tiled ${index}` },
  );
  const named = new Map(
    drawn.filter(({ role }) => role === "place" || role === "door").map(({ name, area }) => [nameKey(name), area]),
  );

  /** `at` is the path of its tiles, and `where` is what stands there. */
  const add = (
    role: Mark["role"],
    name: string,
    path: KeyPath,
    at: KeyPath,
    where: Json | undefined,
    rest: Partial<Mark> = {},
  ) => {
    const anchor = typeof where === "string" ? where : undefined;
    const whole = anchor === undefined ? areaOf(where) : named.get(nameKey(anchor));
    if (!whole) return;
    const isSpread = role === "place" || role === "door" || at.at(-1) === "area";
    if (role === "place" || role === "door") named.set(nameKey(name), whole);
    const put = (area: Area) => draft.set(at, written(area));
    const remove = () => draft.set(path, undefined);
    const area = isSpread ? whole : tileArea(middleOf(whole));
    marks.push({ key: keyOf(path), role, name, path, anchor, area, canResize: isSpread, put, remove, ...rest });
  };

  for (const [name, place] of Object.entries(asObject(places))) {
    const path = ["places", name];
    if (Array.isArray(place)) add("place", name, path, path, place);
    else add("place", name, path, [...path, "at"], asObject(place).at);
  }
  for (const [name, door] of Object.entries(asObject(doors))) {
    const { at } = asObject(door);
    // With tiles of its own, it would be a second place of that name.
    const isItsPlace = typeof at === "string" && nameKey(at) === nameKey(name);
    add("door", name, ["doors", name], ["doors", name, "at"], at, isItsPlace ? { put: undefined } : {});
  }
  starts.forEach((tile, index) => {
    const at = areaOf(start) ? ["start"] : ["start", index];
    add("start", `${index + 1}`, at, at, tile);
  });
  asList(spawns).forEach((spawn, index) => {
    const { npc, at, area, patrol } = asObject(spawn);
    const path = ["spawns", index];
    const stops = asList(patrol);
    // A patrol needs two stops.
    const rest = {
      owner: keyOf(path),
      ...(stops.length <= 2 && { remove: () => draft.set([...path, "patrol"], undefined) }),
    };
    add("spawn", textOf(npc) ?? "?", path, [...path, at === undefined ? "area" : "at"], at ?? area);
    stops.forEach((stop, step) => {
      add("stop", `${step + 1}`, [...path, "patrol", step], [...path, "patrol", step], stop, rest);
    });
  });
  const order = ["place", "door", "start", "stop", "spawn"];
  return marks.sort((one, other) => order.indexOf(one.role) - order.indexOf(other.role));
}

const ROLE_NAMES = { place: "Place", door: "Door", start: "Start", stop: "Patrol stop", spawn: "Spawn" };
export const titleOf = ({ role, name }: Pick<Mark, "role" | "name">) => `${ROLE_NAMES[role]} ${name}`.trim();
