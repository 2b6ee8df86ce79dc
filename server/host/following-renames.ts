import type { ProcessContext } from "../rooms/process-context.js";
import type { Database } from "../store/tables.js";
import { renameVariables } from "../store/zone-save.js";
import type { ZoneRooms } from "./zone-rooms.js";

/** Gives a function to call at the start and after each reload. It has the stored variables of the world follow new renames. */
export function renameFollower(db: Database, context: ProcessContext, rooms: ZoneRooms): () => void {
  let followed = "";
  return () => {
    const { renames } = context.content;
    const isNew = !renames.isEmpty && renames.signature !== followed;
    followed = renames.signature;
    if (!isNew) return;
    context.variables.rewriteSoon(async () => {
      // What the rooms have yet to save may be under former ids.
      await Promise.all(rooms.all.map((room) => room.saved()));
      return renameVariables(db, renames);
    });
  };
}
