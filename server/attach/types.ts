import type { Client, Room } from "@colyseus/core";
import { z } from "zod";
import { UserError } from "../formats/user-error.js";
import type { Content, ContentInCode } from "../host/api.js";
import { suggest } from "../loading/suggest.js";
import { ZoneState } from "../protocol/state.js";
import type { EventType, ZoneEvent } from "../sim/core/events.js";
import type { Variables } from "../sim/core/variables.js";

export interface Point {
  x: number;
  y: number;
}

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
export interface Inventory {
  /** How many of each a player has, as an object, a `Map` or a `MapSchema`. What content does not define is ignored. */
  contents(client: Client): Iterable<readonly [string, number]> | Readonly<Record<string, number>> | undefined;
  /** `count` is below 0 for what they lose, and then never more than they have. */
  change(client: Client, item: string, count: number): void;
}

export interface AttachOptions {
  /** A content folder, what `loadContent` or `defineContent` gave, or what `defineContent` takes. */
  content: string | Content | ContentInCode;
  /** The content's start zone, unless given. */
  zone?: string;
  /** Where NPCs are written: a `ZoneState` that is a field of the room's state, or that state itself. */
  state: ZoneState;
  /** Where a client's player is. With none they are out of the NPCs' world. It is asked before every patch. */
  position(client: Client): Point | null | undefined;
  /** A tile's side in the game's units, which count from the map's corner. Without it they are tiles, as in `positionAt`. */
  tileSize?: number;
  /** Asked once, when a client first has a position. */
  identify?(client: Client): PlayerIdentity;
  /** Give it to keep players' health, death and blows in the game. From 0, which is dead, to 100. */
  health?(client: Client): number;
  /** Give it to keep players' goods in the game. */
  inventory?: Inventory;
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
}

const callback = (example: string) =>
  z.custom((value) => typeof value === "function", `must be a function, such as ${example}`);

const keys = {
  content: z.custom(
    (value) => typeof value === "string" || (value instanceof Object && ("grid" in value || "zones" in value)),
    'must be the path of a content folder, loaded content, or an object with a "grid"',
  ),
  zone: z.string().optional(),
  state: z.custom(
    (value) => value instanceof ZoneState,
    "must be a ZoneState. Declare a field of that type in the room's state, give it a new ZoneState(), and pass it here",
  ),
  position: callback("(client) => this.state.players.get(client.sessionId)"),
  tileSize: z.number().positive().optional(),
  identify: callback("(client) => ({ id: client.auth.id, name: client.auth.name })").optional(),
  health: callback("(client) => this.state.players.get(client.sessionId).hp").optional(),
  inventory: z
    .object({ contents: callback("(client) => ({ sword: 1 })"), change: callback("(client, item, count) => {}") })
    .optional(),
  loot: z.enum(["body", "killer", "game"]).optional(),
  watch: z.boolean().optional(),
  seed: z.union([z.string(), z.number()]).optional(),
  beganAt: z.number().optional(),
  variables: z.instanceof(Map).optional(),
} satisfies Record<keyof AttachOptions, z.ZodType>;

export const usageError = (message: string) => new UserError(`attachNpcs: ${message}`);

export function checkOptions(room: Room, options: AttachOptions): void {
  if (typeof room?.broadcastPatch !== "function") throw usageError("the first argument must be a Colyseus Room.");
  if (!room.roomId)
    throw usageError("the room is not ready. Call it in onCreate, and not in a constructor or a field.");
  const known = Object.keys(keys);
  const unknown = Object.keys(options ?? {}).find((key) => !known.includes(key));
  if (unknown)
    throw usageError(`there is no option "${unknown}". ${suggest(unknown, known, `There are: ${known.join(", ")}.`)}`);
  const [issue] = z.object(keys).safeParse(options ?? {}).error?.issues ?? [];
  if (issue)
    throw usageError(`"${issue.path.join(".")}" ${issue.code === "custom" ? "" : "is wrong. "}${issue.message}.`);
}

/** An NPC at one moment, in the game's own units. */
export interface Npc {
  /** Such as `rat#1`. It is its key in the state. */
  id: string;
  /** Such as `rat`. */
  kind: string;
  name: string;
  level: number;
  x: number;
  y: number;
  /** In the points that `hurt` takes. The most is 100 times its `toughness`. */
  health: number;
  maxHealth: number;
  /** The `data` of its definition. */
  data: Readonly<Record<string, unknown>>;
}

/** Answer with `choose(client, number, turn)`, counting the choices from 1. */
export interface Dialog {
  npc: string;
  name: string;
  text: string;
  choices: string[];
  turn: number;
}

export interface Goods {
  /** `value` is in copper. */
  items: { item: string; name: string; value: number }[];
  /** In copper. */
  coins: number;
}

/** What a game most often acts on, with its own clients and in its own units. */
export interface GameEvents {
  /** A player's dialog has opened or moved on, or with `null` closed. */
  dialog: { client: Client; dialog: Dialog | null };
  /** An NPC's blow or ability has hit a player. */
  attack: { client: Client; npc: Npc; damage: number; damageType: string; weapon: string; ability?: string };
  /** An NPC has died. `client` is the player who killed it, if one did. */
  death: { client?: Client; npc: Npc };
  /** An NPC has dropped something. `client` is its killer, or failing that another player who hurt it. */
  loot: { client?: Client; npc: Npc } & Goods;
  /** A player should be elsewhere in the zone, for a push, a script, a door or a revival. Moving them is up to the game. */
  move: { client: Client; x: number; y: number };
  /** The same for another zone. */
  travel: { client: Client; zone: string; x: number; y: number };
}

/** In a zone's own events, places are tiles, and a player is named by their client's `sessionId`. */
export type NpcEvents = GameEvents & { [Type in EventType]: ZoneEvent<Type> };
