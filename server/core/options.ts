import { z } from "zod";
import { UserError } from "../formats/user-error.js";
import { suggest } from "../loading/suggest.js";
import type { Variables } from "../sim/core/variables.js";
import type { Content, ContentInCode, PrebuiltContent } from "./content.js";
import type { WellSpelt } from "./spelling.js";
import type { Npc, Point } from "./types.js";

/** Who a client is, by the game's own sign-in. */
export interface PlayerIdentity {
  /** Any text that stays the same from visit to visit. No client is told it. Without it, each visit is a stranger's. */
  id?: string;
  /** What NPCs call them. */
  name?: string;
  /** What `save` gave when they last left a room. */
  saved?: string;
}

/** A game's own inventory. Goods are named by the ids of items, and money is `coins`, counted in copper. */
export interface Inventory<Client> {
  /** How many of each a player has, as an object, a `Map` or a `MapSchema`. What content does not define is ignored. */
  contents(client: Client): Iterable<readonly [string, number]> | Readonly<Record<string, number>> | undefined;
  /** `count` is below 0 for what they lose, and then never more than they have. Give `false`, or throw, to refuse at once. */
  change(client: Client, item: string, count: number): unknown;
}

/** What `createNpcs` and `attachNpcs` both take. */
export interface Options<Client> {
  /** A content folder, what `loadContent` or `defineContent` gave, what `defineContent` takes, or what `populace build` wrote. */
  content: string | Content | ContentInCode | PrebuiltContent;
  /** The content's start zone, unless given. */
  zone?: string;
  /** A tile's side in the game's units, which count from the map's corner. Without it they are tiles, as in `positionAt`. */
  tileSize?: number;
  /** The game's position of the map's top left corner, or with no `tileSize` of the middle of that tile. */
  origin?: Point;
  /** How many NPCs `spawn` and scripts may have made at once. It is 200, unless given. */
  maxSpawned?: number;
  /** Where a client watches from, if they are a spectator. They see NPCs, and no NPC notices them. */
  spectator?(client: Client): Point | null | undefined;
  /** Asked once, when a client first has a position. */
  identify?(client: Client): PlayerIdentity;
  /** Give it to keep players' health, death and blows in the game. From 0, which is dead, to 100. */
  health?(client: Client): number;
  /** Says whether an NPC's blow hits a player who is in its reach, in place of the dice. */
  isHit?(blow: { client: Client; npc: Npc }): boolean;
  /** Give it to keep players' goods in the game. */
  inventory?: Inventory<Client>;
  /**
   * Where loot goes: it lies with the `body` to be taken, goes straight to the `killer`, or is left to the `game`, which
   * hears of it in the `loot` event. It is `killer` with an `inventory`, and otherwise `body`.
   */
  loot?: "body" | "killer" | "game";
  /** Whether saving a file of the content folder changes the running room. */
  watch?: boolean;
  /** Random, unless given. */
  seed?: string | number;
  /** When the world began, as from `Date.now()`. Rooms with the same have one time of day. The room's start, unless given. */
  beganAt?: number;
  /** The variables of the world. Rooms that are given the same map share them. */
  variables?: Variables;
  /** What `snapshot` gave, to carry on from. The content may have been edited since. With `null`, the zone is new. */
  snapshot?: string | null;
}

/** Options whose content, if it is written in place, is checked by the compiler as that of `defineContent` is. */
export type WithCheckedContent<All, Given> = Omit<All, "content"> & {
  content: string | Content | PrebuiltContent | WellSpelt<Given, ContentInCode>;
};

export const callback = (example: string) =>
  z.custom((value) => typeof value === "function", `must be a function, such as ${example}`);

const keys = {
  content: z.custom(
    (value) =>
      typeof value === "string" ||
      (value instanceof Object && ["grid", "zones", "populace"].some((key) => key in value)),
    'must be the path of a content folder, loaded or prebuilt content, or an object with a "grid"',
  ),
  zone: z.string().optional(),
  tileSize: z.number().positive().optional(),
  origin: z.object({ x: z.number(), y: z.number() }).optional(),
  maxSpawned: z.int().min(0).optional(),
  spectator: callback("(client) => this.cameras.get(client.sessionId)").optional(),
  identify: callback("(client) => ({ id: client.auth.id, name: client.auth.name })").optional(),
  health: callback("(client) => this.state.players.get(client.sessionId).hp").optional(),
  isHit: callback("({ client }) => !this.state.players.get(client.sessionId).isDodging").optional(),
  inventory: z
    .object({ contents: callback("(client) => ({ sword: 1 })"), change: callback("(client, item, count) => {}") })
    .optional(),
  loot: z.enum(["body", "killer", "game"]).optional(),
  watch: z.boolean().optional(),
  seed: z.union([z.string(), z.number()]).optional(),
  beganAt: z.number().optional(),
  variables: z.instanceof(Map).optional(),
  snapshot: z.string().nullish(),
} satisfies Record<keyof Options<never>, z.ZodType>;

export const usageError = (caller: string, message: string) => new UserError(`${caller}: ${message}`);

/** `ownKeys` are those that only this caller takes. */
export function checkOptions(caller: string, options: object, ownKeys: z.ZodRawShape = {}): void {
  const { content, zone, ...rest } = keys;
  const all = { content, zone, ...ownKeys, ...rest };
  const known = Object.keys(all);
  const unknown = Object.keys(options ?? {}).find((key) => !known.includes(key));
  if (unknown)
    throw usageError(
      caller,
      `there is no option "${unknown}". ${suggest(unknown, known, `There are: ${known.join(", ")}.`)}`,
    );
  const [issue] = z.object(all).safeParse(options ?? {}).error?.issues ?? [];
  if (issue)
    throw usageError(
      caller,
      `"${issue.path.join(".")}" ${issue.code === "custom" ? "" : "is wrong. "}${issue.message}.`,
    );
}
