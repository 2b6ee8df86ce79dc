import { isDevMode, LocalPresence, matchMaker, type Room, RoomInternalState } from "@colyseus/core";
import { $changes, MapSchema, Metadata, Schema } from "@colyseus/schema";
import { ZoneState } from "../../protocol/state.js";

// In devMode, Colyseus caches each room when a file is saved. It then makes the room again, runs `onCreate`, fills the
// state from the cached JSON, and lets the clients back in under their session ids.

const CACHE_KEY = "populace:rooms";

export const isInDevMode = () => isDevMode;

/** Whether `onCreate` has yet to finish, which nothing public tells. */
export const isBeingCreated = (room: Room) =>
  (room as unknown as { _internalState: RoomInternalState })._internalState === RoomInternalState.CREATING;

/** Has what `write` gives cached with the room, and keeps `state` in the room's state when that is restored. */
export function cacheWithRoom(room: Room, state: ZoneState, write: () => unknown): void {
  beforeHook(room, "onCacheRoom", () => {
    void matchMaker.presence.hset(CACHE_KEY, room.roomId, JSON.stringify([idsOf(room).nextUniqueId, write()]));
  });
  restoreOnlyAddedFields(state);
  beforeHook(room, "onRestoreRoom", () => putBack(state, room.state));
}

/** `onRestoreRoom` would give it too late, and only the default presence can be read without waiting. */
export function takeCached<Cached>(room: Room): Cached | undefined {
  const { presence } = matchMaker;
  const text = presence instanceof LocalPresence ? presence.hash[CACHE_KEY]?.[room.roomId] : undefined;
  void presence.hdel(CACHE_KEY, room.roomId);
  if (!text) return undefined;
  const [nextUniqueId, cached]: [number, Cached] = JSON.parse(text);
  // Colyseus does this only after it has restored the state, so a player could get an id that clients know as an NPC's.
  idsOf(room).nextUniqueId = Math.max(idsOf(room).nextUniqueId, nextUniqueId);
  return cached;
}

const idsOf = ({ state }: Room) => (state as Schema)[$changes]!.root as unknown as { nextUniqueId: number };

/** Runs `before` ahead of a hook of the game's, which may have none, or assign it later. */
function beforeHook(room: Room, name: "onCacheRoom" | "onRestoreRoom", before: () => void): void {
  let own: ((cached?: unknown) => unknown) | undefined = room[name];
  const get = () => {
    const hook = own;
    return (cached?: unknown) => {
      before();
      return hook?.call(room, cached);
    };
  };
  const set = (hook: typeof own) => {
    own = hook;
  };
  Object.defineProperty(room, name, { get, set });
}

/** Populace writes its own fields afresh. Cached entries would stay for good, with nothing to change them. */
function restoreOnlyAddedFields(state: ZoneState): void {
  const own = Metadata.getFields(ZoneState);
  const restore = state.restore.bind(state);
  const value = (json: object) =>
    restore(Object.fromEntries(Object.entries(json).filter(([field]) => !(field in own))) as never);
  Object.defineProperty(state, "restore", { value });
}

/** Colyseus has replaced the state that NPCs are written to with a copy. */
function putBack(state: ZoneState, holder: unknown): void {
  const inPlaceOf = (child: unknown) => {
    if (child instanceof ZoneState) return state.restore(child.toJSON());
    putBack(state, child);
    return child;
  };
  if (holder instanceof MapSchema) for (const [key, child] of holder) holder.set(key, inPlaceOf(child));
  else if (holder instanceof Schema && holder !== state)
    for (const field of Object.keys(Metadata.getFields(holder.constructor)))
      Reflect.set(holder, field, inPlaceOf(Reflect.get(holder, field)));
}
