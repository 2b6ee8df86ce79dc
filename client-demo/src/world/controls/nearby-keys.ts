import { onGameKey } from "../../keys.js";
import { distance, nearest, type Point } from "../geometry.js";
import { type Intent, intentFor, type Thing } from "./intent.js";

const REACH_TILES = 8;
const VERBS: Record<string, Intent["verb"][]> = { KeyE: ["talk", "take"], KeyF: ["attack"], KeyG: ["take"] };

/** Keys that do to the nearest suitable thing what a click on it would. */
export function bindNearbyKeys(
  things: () => Thing[],
  playerTile: () => Point | undefined,
  act: (intent: Intent) => void,
  signal: AbortSignal,
): void {
  onGameKey(({ code }) => {
    const [verbs, from] = [VERBS[code], playerTile()];
    if (!verbs || !from) return;
    const intents = things().map((thing) => intentFor(thing));
    const intent = nearest(
      intents.filter(({ verb }) => verbs.includes(verb)),
      from,
    );
    if (intent && distance(from, intent.tile) <= REACH_TILES) act(intent);
  }, signal);
}
