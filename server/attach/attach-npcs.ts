import type { Room } from "@colyseus/core";
import { checkColyseus } from "../rooms/colyseus/check.js";
import { isPartOfState } from "../rooms/colyseus/views.js";
import { type HostClock, realClock } from "../rooms/host-clock.js";
import { ZoneRoom } from "../rooms/zone-room.js";
import { Attachment } from "./attachment.js";
import { ContentSource } from "./content-source.js";
import { Npcs } from "./npcs.js";
import { type AttachOptions, checkOptions, mistake } from "./options.js";

/** The test kit sets this, so that a game's room is tested with no change to its code. */
export const standIns: { current?: { newClock(): HostClock; seed: string | number } } = {};

const attached = new WeakMap<Room, Npcs>();

export const npcsOf = (room: Room) => attached.get(room);

/**
 * Adds NPCs to a game's own room, until that is disposed of. Call it in `onCreate`, once the room has its state.
 * It throws for a mistake in the options or the content, and nothing that it sets going ever throws into the room.
 */
export function attachNpcs(room: Room, options: AttachOptions): Npcs {
  checkOptions(room, options);
  checkColyseus("attachNpcs");
  if (room instanceof ZoneRoom || attached.has(room)) throw mistake("this room has NPCs already.");
  if (!isPartOfState(room, options.state))
    throw mistake(`"state" is not in the room's state. Set this.state first, with the ZoneState as a declared field.`);
  const standIn = standIns.current;
  const source = ContentSource.of(options);
  const clock = standIn?.newClock() ?? realClock(options.beganAt ?? Date.now());
  const npcs = new Npcs(new Attachment(room, { ...options, seed: options.seed ?? standIn?.seed }, source, clock));
  attached.set(room, npcs);
  return npcs;
}
