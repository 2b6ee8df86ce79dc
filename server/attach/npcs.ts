import type { Client, Room } from "@colyseus/core";
import { z } from "zod";
import { type HostClock, realClock } from "../core/clock.js";
import type { ContentInCode } from "../core/content.js";
import type * as fighting from "../core/fighting.js";
import * as core from "../core/npcs.js";
import {
  callback,
  checkOptions,
  type Inventory as InventoryOf,
  usageError,
  type WithCheckedContent,
} from "../core/options.js";
import type * as types from "../core/types.js";
import { ZoneState } from "../protocol/state.js";
import { checkColyseus } from "../rooms/colyseus/check.js";
import { isBehindView, isPartOfState } from "../rooms/colyseus/state-encoder.js";
import { ZoneRoom } from "../rooms/zone-room.js";
import { Attachment, type AttachOptions } from "./attachment.js";
import { attachOverRestarts } from "./dev-mode.js";

export type Npcs = core.Npcs<Client>;
export type Blow = fighting.Blow<Client>;
export type Inventory = InventoryOf<Client>;
export type NpcEvents = types.NpcEvents<Client>;

const ownKeys = {
  state: z.custom(
    (value) => value instanceof ZoneState,
    "must be a ZoneState. Declare a field of that type in the room's state, give it a new ZoneState(), and pass it here",
  ),
  position: callback("(client) => this.state.players.get(client.sessionId)"),
  sync: z.strictObject({ data: z.array(z.string()).optional(), health: z.boolean().optional() }).optional(),
};

const mistake = (message: string) => usageError("attachNpcs", message);

/** The test kit sets this, so that a game's room is tested with no change to its code. */
export const testOverrides: { current?: { newClock(): HostClock; seed: string | number } } = {};

const attached = new WeakMap<Room, Npcs>();

export const npcsOf = (room: Room) => attached.get(room);

/**
 * Adds NPCs to a game's own room, until that is disposed of. Call it in `onCreate`, once the room has its state.
 * It throws for a mistake in the options or the content, and never throws into the room afterwards.
 */
export function attachNpcs<const Given extends ContentInCode>(
  room: Room,
  options: WithCheckedContent<AttachOptions, Given>,
): Npcs;
export function attachNpcs(room: Room, options: AttachOptions): Npcs {
  if (typeof room?.broadcastPatch !== "function") throw mistake("the first argument must be a Colyseus Room.");
  if (!room.roomId) throw mistake("the room is not ready. Call it in onCreate, and not in a constructor or a field.");
  checkOptions("attachNpcs", options, ownKeys);
  checkColyseus("attachNpcs");
  if (room instanceof ZoneRoom || attached.has(room)) throw mistake("this room has NPCs already.");
  if (!isPartOfState(room, options.state))
    throw mistake(`"state" is not in the room's state. Set this.state first, with the ZoneState as a declared field.`);
  if (isBehindView(options.state))
    throw mistake(
      `"state" is in a field with a view. Take the view off: each client is sent only their own part of it.`,
    );
  const overrides = testOverrides.current;
  const clock = overrides?.newClock() ?? realClock(options.beganAt ?? Date.now());
  const npcs = attachOverRestarts(room, { ...options, seed: options.seed ?? overrides?.seed }, (all) =>
    core.npcsOf(new Attachment(room, all, clock).runtime),
  );
  attached.set(room, npcs);
  return npcs;
}
