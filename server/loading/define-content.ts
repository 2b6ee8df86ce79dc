import type { z } from "zod";
import { path } from "../formats/platform.js";
import { startOf } from "../formats/problem.js";
import { TILED_LIMITS } from "../formats/tiled/limits.js";
import { UserError } from "../formats/user-error.js";
import type { factionSchema } from "../sim/core/creatures/faction.js";
import type { classSchema, raceSchema } from "../sim/core/creatures/race.js";
import type { Schemas } from "../sim/core/definitions.js";
import type { Path } from "../sim/core/load.js";
import type { abilitySchema } from "../sim/features/abilities/ability.js";
import type { dialogSchema } from "../sim/features/dialog/dialog-tree.js";
import type { itemSchema } from "../sim/features/items/item.js";
import type { lootTableSchema } from "../sim/features/loot/loot-table.js";
import type { questSchema } from "../sim/features/quests/quest.js";
import { defineNpc, type NpcKeys } from "./define-npc.js";
import { Draft, OFF_DISK } from "./draft.js";
import { type Additions, type Content, ContentError, loadWith, readerForOwnArt } from "./load-content.js";
import type { Reader } from "./reader.js";
import type { zoneSchema } from "./zones/schema.js";

export type Cell = string | number | boolean;
/** Rows from the top, so a tile is `grid[y][x]`. */
export type Grid = readonly (string | ArrayLike<Cell>)[];

const isWall = (cell: Cell) => (typeof cell === "string" ? cell === "#" : Boolean(cell));

/** A Tiled map with the same blocked tiles, as JSON. */
function mapOfGrid(grid: Grid, isBlocked: (cell: Cell, x: number, y: number) => boolean = isWall): string {
  const rows = Array.isArray(grid) ? grid.map((row) => Array.from<Cell>(row ?? [])) : [];
  const [width, height] = [rows[0]?.length ?? 0, rows.length];
  if (width === 0) throw new UserError('grid: must be a list of rows, such as ["#####", "#...#"] or [[1, 1], [1, 0]].');
  const uneven = rows.findIndex((row) => row.length !== width);
  if (uneven >= 0)
    throw new UserError(
      `grid[${uneven}]: has ${rows[uneven]!.length} tiles, and the first row ${width}. Make them equal.`,
    );
  const { side, tiles } = TILED_LIMITS;
  if (Math.max(width, height) > side || width * height > tiles)
    throw new UserError(`grid: may have ${side} tiles a side, and ${tiles} in all. Split it into zones.`);
  const data = rows.flatMap((row, y) => row.map((cell, x) => (isBlocked(cell, x, y) ? 1 : 0)));
  const tile = { tilewidth: 32, tileheight: 32 };
  return JSON.stringify({
    ...{ type: "map", orientation: "orthogonal", width, height, ...tile },
    tilesets: [{ firstgid: 1, name: "walls", tilecount: 1, ...tile }],
    layers: [{ type: "tilelayer", name: "collisions", width, height, data }],
  });
}

type ById<Schema extends z.ZodType> = Readonly<Record<string, z.input<Schema>>>;

/** A world of one zone, with no files. It has the keys of a zone's file, and what each folder would hold by id. */
export interface ContentInCode extends Omit<z.input<typeof zoneSchema>, "map">, Omit<Additions, "npcs"> {
  /** `#` in a string is a wall, and so is any number but 0, and `true`. */
  grid: Grid;
  /** In place of that rule. */
  isBlocked?(cell: Cell, x: number, y: number): boolean;
  /** The zone's id: `main`, unless given. */
  zone?: string;
  /** The keys of `world.lpml`. */
  world?: Omit<z.input<Schemas["world"]>, "startZone">;
  npcs?: Readonly<Record<string, NpcKeys>>;
  items?: ById<typeof itemSchema>;
  tables?: ById<typeof lootTableSchema>;
  dialogs?: ById<typeof dialogSchema>;
  quests?: ById<typeof questSchema>;
  factions?: ById<typeof factionSchema>;
  abilities?: ById<typeof abilitySchema>;
  races?: ById<typeof raceSchema>;
  classes?: ById<typeof classSchema>;
  personalities?: ById<Schemas["personality"]>;
}

const KINDS = ["items", "tables", "dialogs", "quests", "factions", "abilities", "races", "classes", "personalities"];
const ID = /^[\p{L}\p{N}][\p{L}\p{N} _-]{0,99}$/u;
const NO_BYTES = new Uint8Array();

/** A value that stands for a file, and the keys that lead to it in the game's code. */
interface Definition {
  keys: Path;
  value: unknown;
}

const spell = (keys: Path) =>
  keys.map((key, index) => (typeof key === "number" ? `[${key}]` : `${index > 0 ? "." : ""}${String(key)}`)).join("");

function checkId(where: string, id: string): string {
  if (ID.test(id)) return id;
  throw new UserError(`${where}: "${id}" cannot be an id. Use letters, digits, _ and -, and begin with a letter.`);
}

function entriesOf<T>(kind: string, things: Readonly<Record<string, T>> = {}): [string, T][] {
  if (Array.isArray(things)) throw new UserError(`${kind}: must be an object, with each one under its id.`);
  return Object.entries(things).map(([id, keys]) => [checkId(kind, id), keys]);
}

function readerOf(definitions: ReadonlyMap<string, Definition>, draft: Draft): typeof Reader {
  return class extends readerForOwnArt(draft) {
    protected override *documentOf(file: string) {
      const { keys, value } = definitions.get(file)!;
      yield;
      return { value, positionOf: (inside: Path) => startOf(spell([...keys, ...inside]) || "content") };
    }
  };
}

/** Checks and links content that is written in code, as `loadContent` does a folder, and throws as that does. */
export function defineContent(plan: ContentInCode): Content {
  const { grid, isBlocked, zone = "main", world, npcs, features, words, responders, ...rest } = plan;
  const definitions = new Map<string, Definition>();
  const define = (file: string, keys: Path, value: unknown) =>
    definitions.set(path.join(OFF_DISK, file), { keys, value });
  const zoneKeys: Record<string, unknown> = { map: "grid.json" };
  for (const [key, value] of Object.entries(rest)) {
    if (!KINDS.includes(key)) zoneKeys[key] = value;
    else
      for (const [id, keys] of entriesOf(key, value as ById<z.ZodType>)) define(`${key}/${id}.json`, [key, id], keys);
  }
  define(`zones/${checkId("zone", zone)}/zone.json`, [], zoneKeys);
  define("world.json", ["world"], { ...world, startZone: zone });
  const draft = new Draft([
    ...[...definitions.keys()].map((file) => [file, NO_BYTES] as const),
    [path.join(OFF_DISK, "zones", zone, "grid.json"), new TextEncoder().encode(mapOfGrid(grid, isBlocked))],
  ]);
  const inCode = entriesOf("npcs", npcs).map(([id, keys]) => defineNpc(id, keys));
  try {
    return loadWith(readerOf(definitions, draft), OFF_DISK, { npcs: inCode, features, words, responders });
  } catch (error) {
    // Code has no lines to point to, and no files to add.
    if (error instanceof ContentError)
      error.message = error.message
        .replaceAll(":1:1: ", ": ")
        .replace(/, add (\w+)\/\S+\.lpml\./g, ', add it to "$1".');
    throw error;
  }
}

/** Prebuilt content is too. */
export const isInCode = (content: Content) => content.folder.root === OFF_DISK;
