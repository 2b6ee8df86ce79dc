import type { EventType, ZoneEvent } from "../sim/core/events.js";

export interface Point {
  x: number;
  y: number;
}

export type Facing = "north" | "east" | "south" | "west";

/** The game's own fields on an NPC. A game fills it in with `declare module "populace/core"`, or `"populace"`. */
// biome-ignore lint/suspicious/noEmptyInterface: see above
export interface NpcData {}

/** An NPC at one moment, in the game's own units. */
export interface Npc {
  /** Such as `rat#1`. It is its key in the state. */
  id: string;
  /** Such as `rat`. */
  kind: string;
  name: string;
  sprite: string | undefined;
  level: number;
  /** Of the middle of its body. */
  x: number;
  y: number;
  /** The side of its body. */
  size: number;
  /** The way that it is going, or else was turned, or else has its target, or else last went. */
  facing: Facing;
  moving: boolean;
  /** What it is doing. Only an event tells of one that is `dead`. */
  state:
    | ("idle" | "walking" | "working" | "talking" | "asleep")
    | ("fighting" | "fleeing" | "retreating" | "stunned" | "unconscious" | "dead");
  /** What its routine has it do, such as `sweep`. */
  activity: string | undefined;
  /** The id of the player or the NPC that it is fighting, unless they are in hiding. */
  target: string | undefined;
  hidden: boolean;
  /** In the points that `hurt` takes. The most is 100 times its `toughness`. */
  health: number;
  maxHealth: number;
  /** The `data` of its definition, with what `setData` has changed. It is frozen. */
  data: Readonly<NpcData & Record<string, unknown>>;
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

/** A body and what lies with it, or a heap of goods. A body that has `decayed` is a heap. */
export interface Loot extends Point, Goods {
  /** Such as `body:rat#1`. The command `take` accepts it. */
  id: string;
  name: string;
  sprite: string | undefined;
  decayed: boolean;
}

/** No id is in two of these lists. */
export interface Difference<Thing> {
  appeared: Thing[];
  /** Each is whole, with the fields that have not changed too. */
  changed: Thing[];
  /** Their ids. */
  gone: string[];
}

/** The lists are of NPCs, and `loot` has the same for bodies and heaps. */
export interface Changes extends Difference<Npc> {
  loot: Difference<Loot>;
}

/** What a game most often acts on, with its own clients and in its own units. */
export interface GameEvents<Client> {
  /** A player's dialog has opened or moved on, or with `null` closed. */
  dialog: { client: Client; dialog: Dialog | null };
  /** An NPC has begun a blow that lands in `seconds`. `target` is an id, and `client` is there if that is a player's. */
  windup: { client?: Client; npc: Npc; target: string; seconds: number };
  /** An NPC's blow or ability has hit a player. */
  attack: { client: Client; npc: Npc; damage: number; damageType: string; weapon: string; ability?: string };
  /** An NPC has died. `client` is the player who killed it, or whose pet or trap did. */
  death: { client?: Client; npc: Npc };
  /** An NPC has dropped something. `client` is its killer, or failing that another player who hurt it. */
  loot: { client?: Client; npc: Npc } & Goods;
  /** A player should be elsewhere in the zone, for a push, a script, a door or a revival. Moving them is up to the game. */
  move: { client: Client; x: number; y: number };
  /** The same for another zone. */
  travel: { client: Client; zone: string; x: number; y: number };
}

/** In a zone's own events, places are tiles, and a player is named by their id, which in a room is their client's `sessionId`. */
export type NpcEvents<Client> = GameEvents<Client> & {
  [Type in Exclude<EventType, keyof GameEvents<Client>>]: ZoneEvent<Type>;
};
