import { logger } from "@colyseus/core";
import { pruneGuests } from "../store/pruning.js";
import { DAY_MS } from "../store/sessions.js";
import type { Database } from "../store/tables.js";
import { complainer } from "./complaints.js";

/** Clears the save of lapsed guests, now and then daily. Resolves to a function that stops it. */
export async function keepHouse(db: Database): Promise<() => void> {
  const report = (count: number) => count > 0 && logger.info(`Guests deleted, whose tokens ended long ago: ${count}.`);
  const prune = () => pruneGuests(db).then(report, complainer("Lapsed guests were not deleted"));
  await prune();
  const timer = setInterval(prune, DAY_MS).unref();
  return () => clearInterval(timer);
}
