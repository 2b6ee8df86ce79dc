import type { Client } from "@colyseus/core";
import type { EventType, ZoneEvent } from "../sim/kernel/events.js";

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

/** Written as keys, so that the compiler notices one that is missing. */
export const ZONE_EVENT_TYPES = Object.keys({
  ...{ spawned: 0, joined: 0, left: 0, walked: 0, stopped: 0, said: 0, talked: 0, parted: 0 },
  ...{ engaged: 0, hit: 0, missed: 0, used: 0, resisted: 0, healed: 0, affected: 0, faded: 0 },
  ...{ equipped: 0, unequipped: 0, earned: 0, trained: 0, advanced: 0, decided: 0, escorted: 0, possessed: 0 },
  ...{ released: 0, decayed: 0, despawned: 0, teleported: 0, faced: 0, emoted: 0, echoed: 0, gave: 0 },
  ...{ gained: 0, lost: 0, judged: 0, offended: 0, witnessed: 0, reported: 0, gossiped: 0, grabbed: 0 },
  ...{ ungrabbed: 0, began: 0, bought: 0, sold: 0, paid: 0, accepted: 0, progressed: 0, completed: 0 },
  ...{ abandoned: 0, failed: 0, retreated: 0, died: 0, revived: 0, dropped: 0, took: 0, told: 0 },
  ...{ refused: 0 },
} satisfies Record<EventType, 0>);
