import type { Client, Room } from "@colyseus/core";
import type { Npcs } from "../core/npcs.js";
import { cacheWithRoom, isBeingCreated, isInDevMode, takeCached } from "../rooms/colyseus/dev-mode.js";
import type { AttachOptions } from "./attachment.js";

interface Cached {
  zone?: string;
  snapshot: string;
  spawnedInOnCreate: string[];
}

/** Calls `attach`, with the NPCs and players that the room had if devMode is restoring it. */
export function attachOverRestarts(
  room: Room,
  options: AttachOptions,
  attach: (options: AttachOptions) => Npcs<Client>,
): Npcs<Client> {
  if (!isInDevMode()) return attach(options);
  const last = takeCached<Cached>(room);
  const cached = last?.zone === options.zone ? last : undefined;
  const npcs = attach({ ...options, snapshot: cached?.snapshot ?? options.snapshot });

  // `onCreate` is about to spawn these again.
  for (const id of cached?.spawnedInOnCreate ?? []) npcs.despawn(id);
  const spawnedInOnCreate: string[] = [];
  const { spawn } = npcs;
  npcs.spawn = (...request) => {
    const outcome = spawn(...request);
    if (outcome.ok && isBeingCreated(room)) spawnedInOnCreate.push(outcome.id);
    return outcome;
  };

  cacheWithRoom(
    room,
    options.state,
    (): Cached => ({ zone: options.zone, snapshot: npcs.snapshot(), spawnedInOnCreate }),
  );
  return npcs;
}
