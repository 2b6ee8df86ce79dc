import { onGameKey } from "../../keys.js";
import type { Session } from "../../session/session.js";
import { distance, nearest, type Point } from "../geometry.js";
import { type Intent, intentFor, type Thing } from "./intent.js";

const REACH_TILES = 8;
const KEYS: Record<string, { verbs: Intent["verb"][]; lack: string }> = {
  KeyE: { verbs: ["talk", "take"], lack: "There is nobody near to talk to." },
  KeyF: { verbs: ["attack"], lack: "There is nothing near to fight." },
  KeyG: { verbs: ["take"], lack: "There is nothing near to take." },
};

/** Keys that do what a click would, to the target if that suits, or else to the nearest thing that does. */
export function bindNearbyKeys(
  session: Session,
  things: () => Thing[],
  playerTile: () => Point | undefined,
  act: (intent: Intent) => void,
  signal: AbortSignal,
): void {
  onGameKey(({ code }) => {
    const [key, from] = [KEYS[code], playerTile()];
    if (!key || !from) return;
    const suitable = things().filter((thing) => key.verbs.includes(intentFor(thing).verb));
    const near = suitable.filter(({ tile }) => distance(from, tile) <= REACH_TILES);
    const thing = suitable.find(({ id }) => id === session.targeting.id) ?? nearest(near, from);
    if (thing) act(intentFor(thing));
    else session.refuse(key.lack);
  }, signal);
}
