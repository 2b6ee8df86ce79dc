import type { SeatReservation } from "@colyseus/sdk";
import type { JournalState, NpcState, ZoneState } from "./state.js";

export type { EventType, Outcome, Reason, ZoneEvent } from "../sim/core/events.js";

export const MAX_COMMAND_LENGTH = 300;
export const MAX_NAME_LENGTH = 24;

export const MIN_PASSWORD_LENGTH = 8;

/** Why the server closed a connection. After `moved` or `paused`, ask for another seat. */
export const CLOSE_CODES = {
  /** The player has signed in elsewhere. */
  replaced: 4100,
  /** The zone is going to another process, the same visit has taken another seat, or the player has a higher role. */
  moved: 4101,
  /** The database is away. */
  paused: 4102,
  /** The player has signed out, or their token has expired. */
  signedOut: 4103,
  passwordChanged: 4104,
  /** The account has a lower role than it joined with. The token still joins. */
  roleLost: 4105,
} as const;

/** Why a session has ended, by its key in `CLOSE_CODES`. */
export const END_MESSAGES = {
  signedOut: "You have been signed out, or your sign-in has expired.",
  passwordChanged: "Your password has been changed. Sign in with the new one.",
  roleLost: "Your account no longer has the role that you signed in with.",
} as const;
export type EndReason = keyof typeof END_MESSAGES;

/** Each role may do all that the roles before it may. */
export const ROLES = ["player", "builder", "operator"] as const;
export type Role = (typeof ROLES)[number];

/** The body of `POST /api/join`. With a name alone, or nothing, it makes a guest. */
export interface JoinRequest {
  name?: string;
  /** A new guest's name that is taken is refused with 409, where it would be numbered. */
  exactName?: boolean;
  /** With `name`, it signs in. */
  password?: string;
  /** From an earlier join. */
  token?: string;
  /** For the game's own check of identity. */
  credential?: string;
  /** With `token`, it resumes that visit, unless the player has signed in elsewhere since. */
  visit?: string;
}

export interface Session {
  token: string;
  visit: string;
  role: Role;
  /** A guest has no password, and can come back only with the token. */
  isGuest: boolean;
}

export const SERVER_FULL = "The server is full. Try again later.";
export const ZONE_FULL = "That part of the world is full. Try again later.";

/** With `hasMoreState`, the room's state extends `ZoneState`, so a client must learn its schema from the room. */
export type Seat = SeatReservation & { hasMoreState?: boolean };

/** With status 200 it has a `seat`. With 503 it says what to `wait` for, and has a `session` if one was made. */
export interface JoinReply {
  session?: Session;
  seat?: Seat;
  wait?: "database" | "server" | "space" | "zone";
  /** `wait`, as a sentence for the player. */
  error?: string;
  /** The other processes that could be asked, as a seat's `publicAddress` gives them. */
  peers?: string[];
}

/** The reply to the `hello` request. */
export interface Hello {
  /** The player's key in `players`, `bags` and `dialogs`. */
  id: string;
  /** The server's clock, in milliseconds. */
  time: number;
  /** As in `JoinReply`. */
  peers?: string[];
  /** Only for a client that came by `joinOrCreate`, which has no other way to learn it. */
  session?: Session;
}

/** What a client needs to draw a zone: the reply to `GET /api/zones/ZONE`. Pixel sizes are the map's own. */
export interface Scenery {
  title: string;
  width: number;
  height: number;
  tileWidth: number;
  tileHeight: number;
  orientation: "orthogonal" | "isometric";
  /** How many tiles a player sees. */
  view: number;
  diagonals: boolean;
  /** The time of day does not change its light. */
  indoors: boolean;
  /** How dark it is at any hour, from 0 to 100. */
  gloom: number;
  /** The ids of the items that some script answers the `use` of. */
  usableItems: string[];
  /** One character a tile, row by row: "1" is blocked and "0" is open. */
  blocked: string;
  tilesets: SceneryTileset[];
  /** The visible tile layers, lowest first. */
  layers: SceneryLayer[];
  doors: { name: string; leadsTo: string; x: number; y: number; width: number; height: number }[];
}

export interface SceneryTileset {
  firstGid: number;
  /** A path on the server. Absent where the image is missing. */
  image?: string;
  tileWidth: number;
  tileHeight: number;
  margin: number;
  spacing: number;
  columns: number;
  /** By tile id within the tileset. Durations are milliseconds. */
  animations: Record<number, { tile: number; duration: number }[]>;
}

export interface SceneryLayer {
  name: string;
  /** Row by row. 0 is empty, and the top four bits are Tiled's flips. */
  gids: number[];
  opacity: number;
  /** Drawn over the creatures, because the layer has the property `above`. */
  above: boolean;
}

/** A `friend` is talked to, `prey` only fights back, and a `foe` starts fights or is in one with the player. */
export type Stance = "friend" | "prey" | "foe";

/** How an NPC in view stands towards the player whose journal it is. */
export const stanceOf = (id: string, npc: NpcState, journal: JournalState | undefined) =>
  (journal?.ownStances.get(id) ?? npc.stance ?? "prey") as Stance;

/** `weekday` is 0 on Monday. `minute` is since midnight, with a fraction. */
export function calendarAt({ dayLength, firstMinute }: Pick<ZoneState, "dayLength" | "firstMinute">, now: number) {
  const minutes = firstMinute + (now * 1.44) / dayLength;
  return { weekday: Math.floor(minutes / 1440) % 7, minute: minutes % 1440 };
}
