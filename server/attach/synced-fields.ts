import type { Client } from "@colyseus/core";
import { MapSchema } from "@colyseus/schema";
import type { Runtime } from "../core/runtime.js";
import type { NpcData } from "../core/types.js";
import type { NpcWriter } from "../rooms/replication/replicator.js";
import { writeMap } from "../rooms/replication/write-state.js";

export interface SyncOptions {
  /** These fields of its `data`, for a client's `dataOf`. The others stay on the server. */
  data?: readonly ([keyof NpcData] extends [never] ? string : keyof NpcData)[];
  /** Its `points` and `maxPoints`, as `hurt` counts them. */
  health?: boolean;
}

/** Writes what a game has asked to have synced. */
export function syncedFields({ data: keys = [], health }: SyncOptions, { units }: Runtime<Client>): NpcWriter {
  return (state, creature) => {
    const npc = units.describe(creature);
    if (health) state.assign({ points: npc.health, maxPoints: npc.maxHealth });
    if (keys.length === 0) return;
    const fields = new Map<string, string>();
    for (const key of keys) {
      const json = Object.hasOwn(npc.data, key) ? JSON.stringify(npc.data[key]) : undefined;
      if (json !== undefined) fields.set(key, json);
    }
    // Even if empty: clients who see the NPC already would not be sent a map that came later.
    state.data ??= new MapSchema();
    writeMap(state.data, fields);
  };
}
